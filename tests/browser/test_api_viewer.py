from playwright.sync_api import expect

from tests.browser.steps import check_page


def test_a_new_token_works_in_the_viewer_until_it_is_revoked(page, server):
    elsewhere = []
    page.on("request", lambda r: r.url.startswith((server.url, "data:")) or elsewhere.append(r.url))
    page.goto("/account/")
    page.get_by_label("Name of the token").fill("Cuaderno")
    page.get_by_role("button", name="Create token").click()
    secret = page.get_by_label("Your new token").input_value()
    check_page(page, "api-token")

    page.get_by_role("link", name="API reference").click()
    expect(page.get_by_text("The token's account")).to_be_visible()
    check_page(page, "api-viewer")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill(secret)
    page.locator(".auth-container .authorize").click()
    page.locator(".auth-container .btn-done").click()
    page.get_by_text("The token's account").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"username": "owner"')
    page.get_by_text("Simplify a Spanish text").click()
    check_page(page, "api-call")
    assert elsewhere == []

    page.goto("/account/")
    check_page(page, "api-account")
    page.get_by_role("button", name="Revoke Cuaderno").click()
    expect(page.get_by_text("The token no longer works.")).to_be_visible()
    refused = page.request.get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"})
    assert refused.status == 401
