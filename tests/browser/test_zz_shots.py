from browser.steps import *
from browser.test_devices import shown_link, pass_update
def test_shots(new_context):
    tablet, phone = (new_context(viewport=size, permissions=["clipboard-read", "clipboard-write"]).new_page() for size in (LANDSCAPE, PHONE))
    n=[0]
    def shot(p,name):
        p.wait_for_timeout(500); p.screenshot(path=f"/tmp/shots/sync-{name}.png")
    tap(open_app(tablet, "#table"), "Invite players"); shot(tablet,"t1")
    tap(open_app(phone, "#demo=meteor"), "Lower HP", "Raise HP")
    go(phone, shown_link(tablet).partition("#")[2]); shot(phone,"p1")
    tap(phone,"Ines Okoro"); shot(phone,"p2")
    go(tablet, shown_link(phone).partition("#")[2])
    tap(tablet, "Seat them", "Lower HP","Lower HP","Lower HP"); shot(tablet,"t2")
    tap(tablet,"Menu", "Players' phones"); shot(tablet,"t3"); tap(tablet,"Resolve Save")
    if tablet.locator("dialog").count(): tap(tablet,"Close")
    tap(phone,"Close","Lower HP"); shot(phone,"p3")
    pass_update(tablet,phone); shot(phone,"p4")
    tap(phone,"To the sheet"); shot(phone,"p5")
    tap(phone,"The party"); shot(phone,"p6")
