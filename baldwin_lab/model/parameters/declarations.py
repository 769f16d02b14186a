"""The built-in parameters' declarations, by name."""

from baldwin_lab.declarations import Parameter as Declaration
from baldwin_lab.model.parameters.schema import DECLARATIONS

__all__ = ["DECLARATIONS", "Declaration"]
