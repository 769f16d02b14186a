"""The learners: a Mesa agent, the named learning rules and the actions that they choose."""
