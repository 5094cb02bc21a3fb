def test_a_page_has_the_size_and_the_language_asked_for(engine_page):
    for width, height, language in [(360, 640, "fr"), (390, 664, "ro"), (1280, 720, "en")]:
        page = engine_page(width=width, height=height, language=language)
        page.goto("/rules/yams/")
        seen = page.evaluate("""() => {
            const { clientWidth, clientHeight, lang } = document.documentElement;
            return [clientWidth, clientHeight, lang];
        }""")
        assert seen == [width, height, language]


def test_a_script_that_throws_is_noticed(engine, engine_page):
    page = engine_page()
    page.goto("/demo/")
    page.evaluate("() => { Element.prototype.closest = null; document.body.click(); }")
    page.reload()
    assert "closest" in engine.problems[0]
    engine.problems.clear()
