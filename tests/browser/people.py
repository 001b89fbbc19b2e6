"""A referee and players, each in a browser of their own, who find things by role and label."""

from playwright.sync_api import expect

PATIENCE = 60_000
"""In milliseconds. Nothing waits this long unless it has failed, or the machine is very busy."""
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}


class Company:
    def __init__(self, browser, server):
        self._browser, self._server, self.complaints = browser, server, []

    def referee(self):
        referee = Referee(self._open(self._server.links[0], DESKTOP))
        referee.field("Username").fill("Herald")
        for password in referee.page.get_by_label("Password").all():
            password.fill("seven ravens at dusk")
        referee.go("Make the account")
        return referee

    def player(self, link):
        player = Player(self._open(link, PHONE))
        player.go("Take your seat")
        return player

    def _open(self, link, viewport):
        context = self._browser.new_context(viewport=viewport, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE)
        # The browser reports a violation of the content security policy on the console.
        context.on("console", self._hear)
        context.on("weberror", lambda error: self.complaints.append(str(error.error)))
        context.on("request", self._watch)
        page = context.new_page()
        page.goto(link)
        return page

    def _hear(self, message):
        if message.type == "error":
            self.complaints.append(message.text)

    def _watch(self, request):
        if not request.url.startswith(f"{self._server.url}/"):
            self.complaints.append(f"A request to {request.url}")


class Person:
    def __init__(self, page):
        self.page, self.main = page, page.get_by_role("main")

    def control(self, name):
        """The first button or link of that name."""
        button, link = (
            self.page.get_by_role(role, name=name, exact=True) for role in ("button", "link")
        )
        return button.or_(link).first

    def field(self, label):
        return self.main.get_by_label(label).first

    def press(self, name):
        self.control(name).click()

    def go(self, *names):
        """Presses each in turn, and waits for the page that it leads to."""
        for name in names:
            with self.page.expect_navigation():
                self.press(name)

    def sees(self, words):
        expect(self.main).to_contain_text(words, use_inner_text=True)

    def does_not_see(self, words):
        expect(self.main).not_to_contain_text(words)

    def is_in(self, turn):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(turn)


class Player(Person):
    def paste(self, post):
        self.go("Orders")
        self.field("Orders, one a line, or a whole post").fill(post)
        self.sees("Legal")
        self.press("Save these orders")
        expect(self.field("Orders, one a line, or a whole post")).to_be_empty()

    def open_form(self, title):
        self.go("Orders")
        self.field("Find an order").fill(title)
        with self.page.expect_navigation():
            self.main.get_by_role("link", name=title).last.click()  # the first may be an example

    def save_form(self, order):
        """Once the live check has shown the order as it will be filed."""
        expect(self.main.get_by_role("region", name="The order as it stands")).to_contain_text(
            order
        )
        self.go("Save this order")
        self.sees(f"Saved: {order}")

    def call_ready(self):
        self.go("Today", "I am ready")
        self.sees("Not ready after all")


class Referee(Person):
    def found(self, rules, *, seats="", setup=None):
        """Gives each seat's invitation link, by its name."""
        self.go("New campaign")
        self.field("Name of the campaign").fill("The long peace")
        self.field("Rule set").select_option(label=rules)
        self.field("Seats").fill(str(seats))
        self.main.get_by_text("More choices").click()
        self.field("Seed").fill("1")
        if setup:
            file = {"name": "setup.toml", "mimeType": "text/plain", "buffer": setup.encode()}
            self.field("Set-up file").set_input_files(file)
        self.go("Make the campaign")
        with self.page.expect_navigation():
            self.main.get_by_role("button", name="Invite all").click()
        links = self.field("All of them, for your own notes").input_value().splitlines()
        return dict(line.split(": ") for line in links)

    def undo(self):
        self.go("Desk", "Undo", "Take it back")
