import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import PATIENCE, Company

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def company(browser, served):
    """A new host. The test fails if a page complains or reaches elsewhere, or the host logs."""
    server = served()
    company = Company(browser, server)
    yield company
    for context in browser.contexts:
        context.close()
    assert company.complaints == []
    assert server.log == ""
