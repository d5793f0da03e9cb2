from numdino.widgets.base.markup import h


def test_text_stays_text_in_content_and_in_attributes():
    assert (
        h("p.a", "<b>&", h("i"), title='"><b>')
        == '<p class="a" title="&#34;&gt;&lt;b&gt;">&lt;b&gt;&amp;<i></i></p>'
    )


def test_zero_is_shown_and_false_is_not_except_as_an_aria_state():
    markup = h("button", 0, False, None, [], arg=0, disabled=False, aria_pressed=False, data_live=True)
    assert markup == '<button data-arg="0" aria-pressed="false" data-live>0</button>'
