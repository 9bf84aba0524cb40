use super::*;

const TEXT: &str = "# Title\n\nSome *soft*\nwords <b onclick=x>bold</b> &amp; a [link](to.md).\n\n<script>\nrun()\n</script>\n\n\
    3. three\n   - [x] inner\n\n> quoted\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n```\nlet x;\n```\n";

fn show(text: &str) -> (Harness, (Signal<String>, Signal<String>)) {
    start(|ui| {
        let (source, followed) = (ui.signal(text.to_owned()), ui.signal(String::new()));
        let page = markdown(move |ui| source.get(ui))
            .on_link(move |ui, target| followed.set(ui, target.into()))
            .images(|_, source, _| (source == "known.png").then(|| panel().size(40, 40)));
        ((source, followed), scroll_view(page))
    })
}

#[test]
fn html_stays_text_and_a_file_as_it_is_saved_reads_the_same() {
    let wanted = [
        "Title",
        "Some soft words <b onclick=x>bold</b> & a link.",
        "<script>\nrun()\n</script>",
        "3.",
        "three",
        "inner",
        "quoted",
        "a",
        "b",
        "1",
        "2",
        "let x;",
    ];
    for text in [TEXT.into(), format!("\u{feff}{}", TEXT.replace('\n', "\r\n"))] {
        let (app, _) = show(&text);
        assert_eq!(app.labels(Role::Label), wanted);
        assert_eq!(
            (app.labels(Role::Heading), app.labels(Role::Cell)),
            (vec!["Title".into()], vec!["1".into(), "2".into()])
        );
        assert_eq!(app.labels(Role::Image), ["Done"]);
    }
}

#[test]
fn a_selection_spans_blocks_and_is_copied() {
    let (mut app, _) = show(TEXT);
    let (from, to) = (app.find(Role::Label, "three"), app.find(Role::Label, "1"));
    app.drag(point(&app, to, 0.9, 0.5), point(&app, from, 0.0, 0.5));
    assert!(app.ui().can_perform(EditAction::Copy));
    app.press(Shortcut::command('c'));
    assert_eq!(clipboard(&mut app), "three\ninner\nquoted\na\tb\n1");
    // A press on a label with a link begins one too.
    app.wait(A_WHILE);
    let at = point(&app, app.find_all(Role::Label)[1], 0.01, 0.5);
    (0..2).for_each(|_| app.click_at(at));
    app.press(Shortcut::command('c'));
    assert_eq!(clipboard(&mut app), "Some");
    app.press(Shortcut::command('a'));
    app.edit(|ui| ui.perform(EditAction::Copy));
    let all = clipboard(&mut app);
    assert!(all.starts_with("Title\nSome") && all.ends_with("1\t2\nlet x;"), "{all}");
}

#[test]
fn links_and_images_go_to_the_app() {
    let (mut app, (_, followed)) =
        show("[first](a.md) ![missing](x.png) [![badge](known.png)](https://b) <me@example.org>");
    assert_eq!(app.labels(Role::Label), ["first missing badge me@example.org"]);
    app.click_at(point(&app, app.find_all(Role::Label)[0], 0.01, 0.5));
    assert_eq!(followed.get(app.ui()), "a.md");
    app.wait(A_WHILE);
    click(&mut app, Role::Image, "badge");
    assert_eq!(followed.get(app.ui()), "https://b");
    press_all(&mut app, &[Key::Tab, Key::Tab, Key::Tab, Key::Enter]);
    assert_eq!(
        (followed.get(app.ui()), app.opened_links()),
        ("mailto:me@example.org".into(), vec![])
    );
}

#[test]
fn a_change_keeps_the_widgets_and_the_selection_of_other_blocks() {
    let (mut app, (source, _)) = show(TEXT);
    let (before, three) = (app.find_all(Role::Label), app.find(Role::Label, "three"));
    app.drag(point(&app, three, 0.0, 0.5), point(&app, three, 0.9, 0.5));
    for new in [TEXT.replace("quoted", "q"), format!("{TEXT}more"), format!("New\n\n{TEXT}more")] {
        app.edit(|ui| source.set(ui, new));
        assert!(before.iter().all(|&old| app.ui().contains(old)));
        app.edit(|ui| ui.set_clipboard_text(""));
        app.press(Shortcut::command('c'));
        assert_eq!(clipboard(&mut app), "three");
    }
}

/// The labels, their boxes and the roles around them.
fn picture(app: &Harness) -> Vec<(String, Rect)> {
    let boxes = app.find_all(Role::Label).into_iter().map(|id| bounds(app, id).round());
    app.labels(Role::Label).into_iter().zip(boxes).collect()
}

#[test]
fn a_document_that_is_typed_or_cut_looks_as_it_does_when_given_whole() {
    let code = String::from_iter((0..20).map(|line| format!("line {line}\n")));
    let text = format!(
        "{TEXT}\n| x | y |\n|-|-|\n| a `wider` cell | 2 |\n| 3 | a longer one |\n\n1. a\n2. b\n3. c\n\n```\n{code}```\n"
    );
    let (mut app, (source, _)) = show("");
    let typed = (0..=text.len()).step_by(7).map(|end| text[..end].to_owned());
    let cut = (0..text.len())
        .step_by(23)
        .map(|at| format!("{}{}", &text[..at], &text[text.len().min(at + 9)..]));
    for each in
        typed.chain(cut).chain([text.replace("2. b\n", ""), text.replace("1. a\n", "1. z\n1. a\n")])
    {
        app.edit(|ui| source.set(ui, each.clone()));
        assert_eq!(picture(&app), picture(&show(&each).0), "{each:?}");
    }
}

#[test]
fn a_word_at_the_end_costs_the_same_however_much_is_before_it() {
    for (head, line, tail) in
        [("```\n", "let x = 1;\n", ""), ("", "- item\n", "- "), ("", "Some `words`.\n\n", "")]
    {
        let [short, long] = [24, 1000].map(|count| {
            let (mut app, (source, _)) = show(&format!("{head}{}{tail}last", line.repeat(count)));
            let scroller = app.ui().parent(app.find_all(Role::Document)[0]).unwrap();
            app.edit(|ui| ui.scroll_to(scroller, (0.0, f64::MAX)));
            app.edit(|ui| source.write(ui).push_str(" word"));
            let stats = app.stats();
            [stats.bindings_run, stats.styled, stats.laid_out, stats.painted]
        });
        assert!(
            long.iter().zip(short).all(|(&long, short)| long <= short + 3),
            "{short:?} {long:?}"
        );
    }
}

#[test]
fn long_lists_keep_their_order_and_numbers_through_edits() {
    let list =
        |numbers: &[usize]| String::from_iter(numbers.iter().map(|own| format!("1. i{own}\n")));
    let mut numbers = Vec::from_iter(0..400);
    let (mut app, (source, _)) = show(&list(&numbers));
    for (gone, new) in [(120..260, 0), (5..5, 3), (200..263, 0), (200..200, 140), (0..340, 2)] {
        numbers.splice(gone, 1000..1000 + new);
        app.edit(|ui| source.set(ui, list(&numbers)));
        let wanted =
            (1..).zip(&numbers).flat_map(|(nth, own)| [format!("{nth}."), format!("i{own}")]);
        assert_eq!(app.labels(Role::Label), Vec::from_iter(wanted));
    }
}

#[test]
fn comments_are_hidden_and_br_breaks_the_line() {
    let (app, _) =
        show("<!-- a\n\nb -->\n\nx<!-- c -->y<BR/>\nz\n\n| k |\n|-|\n| up<br>down |\n\n<!-- open");
    assert_eq!(app.labels(Role::Label), ["xy\nz", "k", "up\ndown", "<!-- open"]);
}

#[test]
fn columns_fit_their_content_and_code_scrolls() {
    let words = "some words ".repeat(30);
    let (app, _) = show(&format!("| No | Remark |\n|-|-|\n| 1 | {words} |\n\n```\n{words}\n```"));
    let [number, remark] =
        ["No", "Remark"].map(|name| bounds(&app, app.find(Role::ColumnHeader, name)));
    assert!(number.width() < 50.0 && (remark.x1 - 800.0).abs() < 0.01, "{number:?} {remark:?}");
    let code = app.find_all(Role::Code)[0];
    assert!(app.ui().scroll_range(code).x1 > 500.0 && bounds(&app, code).height() < 50.0);
}

#[test]
fn a_link_to_a_heading_scrolls_there_in_either_direction() {
    let filler = "Filler.\n\n".repeat(300);
    let text = format!(
        "[down](#%C3%BCber-us-1) [no](#nowhere)\n\n# Über us!\n\n{filler}## Über us\n\n[up](#Über-us)\n\n{filler}"
    );
    let (mut app, (_, followed)) = show(&text);
    app.click_at(bounds(&app, app.find(Role::Label, "down no")).origin() + (50.0, 10.0));
    for (link, heading) in [("down no", "Über us"), ("up", "Über us!")] {
        app.wait(A_WHILE);
        app.click_at(bounds(&app, app.find(Role::Label, link)).origin() + (5.0, 10.0));
        assert!(bounds(&app, app.find(Role::Heading, heading)).y0.abs() < 1.0);
    }
    assert_eq!(followed.get(app.ui()), "#nowhere");
}

#[test]
fn an_item_runs_the_way_of_its_first_letter() {
    let (app, _) = show("1. שלום\n2. hello");
    let [first, second] = ["1.", "2."].map(|number| bounds(&app, app.find(Role::Label, number)).x0);
    assert!(first > 700.0 && second < 100.0);
}

#[test]
fn the_apps_own_parts_follow_the_source_and_their_signals() {
    let (mut app, (source, suffix)) = start(|ui| {
        let (source, suffix) =
            (ui.signal("a `b` [c](to) ![p](x)\n\n```sh -x\none".to_owned()), ui.signal("!"));
        let page = markdown(move |ui| source.get(ui))
            .text_runs(move |ui, text| span(text.trim()).child(suffix.get(ui)))
            .inline_code(|_, code| span(format!("<{code}>")))
            .links(|_, target, content| content.child(format!("({target})")))
            .images(|_, _, _| Some(button("Picture")))
            .code_lines(|_, language, line| span(format!("{language}: {line}")).class("line"))
            .code_blocks(|_, code| {
                let view = code.view();
                column().child(view).child(text(move |ui| code.text(ui).len().to_string()))
            });
        ((source, suffix), page)
    });
    assert_eq!(app.labels(Role::Label), ["a!<b>!c!(to)!p", "Picture", "sh: one", "3"]);
    let picture = app.find(Role::Button, "Picture");
    app.edit(|ui| source.write(ui).push_str("\ntwo"));
    app.edit(|ui| source.write(ui).insert(0, 'z'));
    app.edit(|ui| suffix.set(ui, "?"));
    assert_eq!(app.labels(Role::Label), ["za?<b>?c?(to)?p", "Picture", "sh: one\nsh: two", "7"]);
    assert!(app.ui().contains(picture));
}

#[test]
fn no_nest_is_too_deep_and_none_loses_its_text() {
    for mark in ["> ", "- ", "1. > "] {
        let (app, _) = show(&format!("{}deep\n\nafter", mark.repeat(5000)));
        assert!(app.labels(Role::Label).ends_with(&["deep".into(), "after".into()]));
    }
}

#[test]
fn an_empty_document_is_no_stop_and_a_wide_image_fits() {
    let (mut app, _) = show("");
    app.press(Key::Tab);
    assert_eq!(app.focused(), None);
    let wide = Image::from_rgba(1600, 4, vec![0; 1600 * 16]).unwrap();
    let (app, ()) = start(|_| {
        ((), markdown(|_| "![wide](x)").images(move |_, _, _| Some(image(wide.clone()))))
    });
    let shown = bounds(&app, app.ui().children(app.find(Role::Image, "wide"))[0]);
    assert_eq!((shown.width(), shown.height()), (800.0, 2.0));
}

/// The view names a limit, and has all the source and few widgets.
#[track_caller]
fn assert_refused(source: &str, limit: &str) {
    let (app, _) = show(source);
    let [notice, text] = &app.labels(Role::Label)[..] else { panic!("it is not refused") };
    assert!(notice.contains("limit of") && notice.contains(limit), "{notice}");
    assert!(*text == source.replace("\r\n", "\n").trim_end_matches('\n'));
    assert!(app.ui().census().widgets < 20);
}

/// A header of `columns` cells, over `rows` that are each one `row`.
fn table(columns: usize, row: &str, rows: usize) -> String {
    format!(
        "{}|\n{}|\n{}",
        "|h".repeat(columns),
        "|:-".repeat(columns),
        format!("{row}\n").repeat(rows)
    )
}

#[test]
fn tables_that_are_mostly_missing_cells_are_refused_however_they_are_written() {
    let sparse = table(60, "x", 60);
    for source in [
        table(700, "|x|", 700),
        table(60, &"\\|".repeat(3), 60),
        format!("{}\n", table(20, "x", 20)).repeat(30),
        sparse.replace('\n', "\r\n"),
        sparse.replace('\n', "\r"),
        format!("> {}", sparse.replace('\n', "\n> ")),
        format!("- {}", sparse.replace('\n', "\n  ")),
    ] {
        assert_refused(&source, "missing cell");
    }
    let (app, _) = show(&table(4, "| only one |", 50));
    assert_eq!(app.find_all(Role::Cell).len(), 200);
}

#[test]
fn a_target_counts_each_time_that_it_is_copied() {
    let long = "a".repeat(5000);
    for source in [
        format!("{}\n\n[r]: {long}", "[r] ".repeat(500)),
        format!("{}\n\n[r]: {long}", "![r] ".repeat(500)),
        format!("{}\n\n[r]: to '{long}'", "[r] ".repeat(500)),
        format!("[{}]({long})", "*a* b ".repeat(500)),
        format!("[{}]({long})", "![](known.png)".repeat(500)),
    ] {
        assert_refused(&source, "targets");
    }
}

#[test]
fn within_the_limit_every_use_of_a_reference_is_a_link() {
    let source = format!("{}[r]: {}", "[go][r]\n\n".repeat(200), "a".repeat(1000));
    assert_eq!(show(&source).0.labels(Role::Label), ["go"; 200]);
}

#[test]
fn too_many_blocks_are_refused_and_the_view_recovers() {
    assert_refused(&"# Title\n".repeat(100_001), "100000 blocks");
    for terse in ["-\n".repeat(20_000), table(3, "||||", 8_000), ">>>>>>>>\n\n".repeat(4_000)] {
        assert_refused(&terse, &format!("{} blocks", 10_000 + terse.len() / 8));
    }
    let (mut app, (source, _)) = show(&table(60, "x", 60));
    app.edit(|ui| source.set(ui, "*Short*".into()));
    assert_eq!(app.labels(Role::Label), ["Short"]);
}

#[test]
fn a_view_that_fits_its_content_has_room_for_its_lists() {
    let page = markdown(|_| "To do:\n\n- A last pass with a screen reader");
    let (app, ()) = start(|_| ((), column().align_items(Align::Start).child(page)));
    let item = bounds(&app, app.find(Role::Label, "A last pass with a screen reader"));
    assert!(item.height() < 30.0 && item.y1 <= bounds(&app, app.find_all(Role::Document)[0]).y1);
}

#[test]
fn text_can_be_added_with_no_signal() {
    let (mut app, (source, _)) = show("");
    let page = app.find_all(Role::Document)[0].typed::<Markdown>();
    for more in ["\u{feff}# Ti", "tle\n\n- *a", "*"] {
        app.edit(|ui| ui.update(page, |page, cx| page.push_str(cx, more)));
    }
    assert_eq!(app.labels(Role::Label), ["Title", "•", "a"]);
    app.edit(|ui| source.set(ui, "# Title\n\nb".into()));
    assert_eq!(app.labels(Role::Label), ["Title", "b"]);
}

#[test]
fn a_letter_in_the_last_item_restyles_nothing() {
    let (mut app, (source, _)) = show(&format!("{}- last", "- item\n".repeat(2000)));
    app.edit(|ui| source.write(ui).push('y'));
    assert!(app.stats().styled == 0 && app.labels(Role::Label).ends_with(&["lasty".into()]));
}
