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
    assert_eq!(app.labels(Role::Label), ["first missing ", "me@example.org"]);
    app.click_at(point(&app, app.find_all(Role::Label)[0], 0.01, 0.5));
    assert_eq!(followed.get(app.ui()), "a.md");
    click(&mut app, Role::Link, "badge");
    assert_eq!(followed.get(app.ui()), "https://b");
    press_all(&mut app, &[Key::Tab, Key::Enter]);
    assert_eq!(
        (followed.get(app.ui()), app.opened_links()),
        ("mailto:me@example.org".into(), vec![])
    );
}

#[test]
fn only_a_block_that_changes_is_built_again() {
    let (mut app, (source, _)) = show(TEXT);
    let before = app.find_all(Role::Label);
    app.press(Key::Tab);
    app.press(Shortcut::command('a'));
    app.edit(|ui| source.set(ui, TEXT.replace("quoted", "q")));
    let after = app.find_all(Role::Label);
    assert_eq!(before.iter().zip(&after).filter(|(old, new)| old != new).count(), 1);
    assert!(!app.ui().can_perform(EditAction::Copy));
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
