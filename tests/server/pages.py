"""What a user does on a page."""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def download(page, name):
    with page.expect_download() as started:
        button(page, name).click()
    return started.value.path().read_bytes()


def play_fast(page):
    page.get_by_label("Speed").select_option("60")
    button(page, "Play").click()


def wait_for_pictures(page):
    """They may follow the run a moment later, so that they do not flash."""
    page.wait_for_function(
        """() => [...document.querySelectorAll(".run-world")]
            .every(({ __vue__: { $parent: run } }) => run.shown === run.newest)"""
    )


def pixels(canvas):
    wait_for_pictures(canvas.page)
    return canvas.evaluate("canvas => canvas.toDataURL()")


def predict(page, choice=0, reason=""):
    page.get_by_role("radio").nth(choice).check()
    if reason:
        page.get_by_label("Why?").fill(reason)
    page.get_by_role("button", name="Lock in my").click()


def go_to_end(page):
    slider = page.get_by_role("slider", name="Generation", exact=True)
    slider.fill(slider.get_attribute("max"))
