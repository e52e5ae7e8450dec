import json
import re

from playwright.sync_api import expect


def state(page, name, value):
    return page.locator(f"#graph button[aria-label^={json.dumps(f'{name} = {value}:', ensure_ascii=False)}]")


def chain(length):
    lines = ["variables:", "  V0: {states: [a, b], table: [0.5, 0.5]}"]
    row = "  V{}: {{states: [a, b], parents: [V{}], table: [[0.9, 0.1], [0.1, 0.9]]}}"
    return "\n".join(lines + [row.format(i, i - 1) for i in range(1, length)])


def test_a_click_observes_and_another_retracts(visit, networks):
    page = visit(networks / "icy_road.yaml")
    expect(state(page, "Ice", "yes")).to_contain_text("70.0%")
    state(page, "Watson", "yes").click()
    expect(state(page, "Ice", "yes")).to_have_accessible_name("Ice = yes: 94.9%, prior 70.0%")
    expect(state(page, "Ice", "yes")).to_contain_text("▲")
    expect(state(page, "Watson", "yes")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("status")).to_have_text("P(evidence) = 0.59")
    state(page, "Watson", "yes").click()
    expect(state(page, "Ice", "yes")).to_have_accessible_name("Ice = yes: 70.0%")


def test_the_address_reopens_a_view_and_back_undoes(visit, networks):
    page = visit(networks / "icy_road.yaml")
    state(page, "Watson", "yes").click()
    expect(page).to_have_url(re.compile("#given.Watson=yes$"))
    page.reload()
    expect(state(page, "Holmes", "yes")).to_contain_text("76.4%")
    page.go_back()
    expect(state(page, "Holmes", "yes")).to_contain_text("59.0%")


def test_impossible_evidence_names_the_findings_at_fault(visit, networks):
    page = visit(networks / "asia.yaml", "#given.Smoker=yes&given.Cancer=yes")
    state(page, "Either", "no").click()
    problem = page.locator("#problem")
    expect(problem).to_contain_text("The evidence is impossible")
    expect(problem.get_by_role("button")).to_have_text(["Cancer = yes ✕", "Either = no ✕"])
    expect(state(page, "XRay", "yes")).not_to_contain_text("%")
    problem.get_by_role("button", name="Retract Cancer = yes").click()
    expect(problem).to_be_hidden()
    expect(state(page, "XRay", "yes")).to_contain_text("5.0%")


def test_saving_the_file_reloads_it_or_shows_the_error(visit, networks, tmp_path):
    text = (networks / "icy_road.yaml").read_text()
    file = tmp_path / "road.yaml"
    file.write_text(text)
    page = visit(file, "#given.Watson=yes")
    file.write_text(text.replace("[0.7, 0.3]", "[0.7, 0.7]"))
    expect(page.locator("#file-problem")).to_contain_text(re.compile(r"road\.yaml:\d+: .*Ice"))
    expect(state(page, "Ice", "yes")).to_contain_text("94.9%")
    (tmp_path / "new").write_text(text.replace("[0.7, 0.3]", "[0.5, 0.5]"))
    (tmp_path / "new").replace(file)
    expect(state(page, "Ice", "yes")).to_contain_text("88.9%")
    expect(page.locator("#file-problem")).to_be_hidden()
    file.write_text(text.replace("Watson", "Lestrade"))
    expect(page.locator("#problem")).to_contain_text("there is no variable 'Watson'")
    page.get_by_role("button", name="Retract Watson = yes").click()
    expect(state(page, "Lestrade", "yes")).to_contain_text("59.0%")


def test_names_with_markup_stay_text(visit, tmp_path):
    name, odd = '<img src=x onerror="alert(1)">', "a=b&c#<b>"
    cause = {"description": "<script>alert(2)</script>", "states": [odd, "__proto__"], "table": [0.25, 0.75]}
    effect = {"parents": [name], "states": ["2", "1"], "table": [[1, 0], [0.5, 0.5]]}
    file = tmp_path / "odd.yaml"
    file.write_text(json.dumps({"name": "<i>Odd</i>", "variables": {name: cause, "constructor": effect}}))
    page = visit(file)
    expect(state(page, name, "__proto__")).to_contain_text("75.0%")
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#details")).to_contain_text("<script>alert(2)</script>")
    state(page, name, odd).click()
    page.reload()
    expect(state(page, "constructor", "2")).to_contain_text("100%")
    expect(page.locator("h1")).to_have_text("<i>Odd</i>")
    expect(page.locator("img, b, body script, h1 *")).to_have_count(0)


def test_it_works_by_keyboard(visit, networks):
    page = visit(networks / "icy_road.yaml")
    page.locator("#zoom-fit").focus()
    for key in ["Tab", "ArrowRight", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(state(page, "Ice", "yes")).to_contain_text("94.9%")
    page.keyboard.press("Space")
    expect(state(page, "Ice", "yes")).to_contain_text("70.0%")
    page.keyboard.type("/holm\n")
    expect(page.locator("#details")).to_contain_text("Does Holmes crash?")
    expect(page.locator("#details table").last).to_contain_text("0.8")
    page.keyboard.press("ArrowUp")
    expect(state(page, "Holmes", "no")).to_be_focused()


def test_a_drag_pans_and_observes_nothing(visit, networks):
    page = visit(networks / "icy_road.yaml")
    row = state(page, "Ice", "yes")
    before = row.bounding_box()
    row.hover()
    page.mouse.down()
    page.mouse.move(before["x"] + before["width"] / 2 + 100, before["y"] + 50, steps=4)
    page.mouse.up()
    page.mouse.wheel(0, -200)
    expect(page.locator(".world")).not_to_have_attribute("style", re.compile(r"scale\(1\.4\)"))
    after = row.bounding_box()
    assert after["y"] > before["y"] + 20 and after["width"] > before["width"]
    expect(row).to_have_attribute("aria-pressed", "false")


def test_the_analyses(visit, networks):
    page = visit(networks / "icy_road.yaml", "#given.Watson=yes&selected=Ice&tab=explain")
    details = page.locator("#details")
    expect(details).to_contain_text("from 0.7 to 0.949")
    expect(details.get_by_role("row").last.get_by_role("cell")).to_have_text(["Watson = yes", "0.7", "▲ × 8"])
    page.get_by_role("tab", name="Observe next").click()
    expect(details.get_by_role("button")).to_have_text(["Holmes"])
    page.get_by_role("tab", name="Best explanation").click()
    expect(details).to_contain_text("its probability is 0.759")


def test_counts_give_credible_intervals(visit, tmp_path):
    file = tmp_path / "coin.yaml"
    file.write_text("variables: {Coin: {states: [heads, tails], counts: [9, 3]}}")
    page = visit(file)
    heads = state(page, "Coin", "heads")
    expect(heads).to_have_accessible_name(re.compile(r"75.0%, 95% interval 4[789]\.\d% to 9[34]\.\d%"))
    page.get_by_label("95% intervals").uncheck()
    expect(heads).to_have_accessible_name("Coin = heads: 75.0%")


def test_a_binned_variable_is_a_histogram_that_takes_a_number(visit, networks):
    page = visit(networks / "beta_binomial.yaml", "#given.heads=7")
    page.get_by_role("button", name="mean 0.6111, sd 0.112").click()
    page.get_by_label("Value of theta").fill("0.3")
    page.keyboard.press("Enter")
    expect(page.locator(".histogram")).to_have_text("● 0.3..0.302")
    expect(state(page, "next", "heads")).to_contain_text("30.1%")


def test_a_large_network_is_searched_and_shown_in_parts(visit, tmp_path):
    file = tmp_path / "chain.yaml"
    file.write_text(chain(5001))
    page = visit(file, "#given.V3998=a")
    expect(page.locator("#part")).to_contain_text("2 of 5001")
    page.get_by_role("combobox").fill("v4000")
    page.keyboard.press("Enter")
    expect(state(page, "V4000", "a")).to_contain_text("82.0%")
    page.get_by_role("button", name="Wider").click()
    expect(page.locator(".box")).to_have_count(5)


def test_no_label_is_clipped(visit, tmp_path):
    words = ["W" * 20, "illicit", "DIFFN_M_SEV_PROX", "Größe über 1.000 m²", "0123456789", "Щщ Жж Юю", "@@@%%%"]
    variables = {word: {"states": [word, "x"], "table": [0.9999, 0.0001]} for word in words}
    file = tmp_path / "words.yaml"
    file.write_text(json.dumps({"variables": variables}, ensure_ascii=False))
    page = visit(file)
    expect(page.locator(".box")).to_have_count(len(words))
    overflowing = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert page.locator(".box button, .box .label").evaluate_all(overflowing) == []
