use std::cell::Cell;
use std::rc::Rc;

use super::*;

/// A node's children have its name and one more letter. One in lower case is a leaf.
fn letters(ui: &mut Ui) -> (TreeNodes<String>, View<Tree<String>>) {
    let nodes = TreeNodes::new(ui, |_, parent: Option<&String>| {
        Vec::from_iter(["A", "B", "c"].map(|own| format!("{}{own}", parent.map_or("", |own| own))))
    });
    let tree = tree_view(nodes, |_, key| key.clone(), |_, key| !key.ends_with('c'));
    (nodes, tree.label("Letters").size(300, 500))
}

fn shown(app: &Harness) -> String {
    app.labels(Role::TreeItem).join(" ")
}

#[test]
fn keys_follow_the_tree_pattern_in_both_directions() {
    for (direction, on, back) in
        [(Direction::Ltr, Key::Right, Key::Left), (Direction::Rtl, Key::Left, Key::Right)]
    {
        let (mut app, (nodes, activated)) = start(|ui| {
            let ((nodes, tree), activated) = (letters(ui), ui.signal(String::new()));
            (
                (nodes, activated),
                tree.direction(direction)
                    .on_activate(move |ui, key| activated.set(ui, key.clone())),
            )
        });
        press_all(&mut app, &[Key::Tab, Key::Down, on]);
        assert_eq!((shown(&app), focus(&app)), ("A B BA BB Bc c".into(), "B".into()));
        press_all(&mut app, &[on, Key::Enter, Key::Down]);
        let inner = app.describe(app.focused().unwrap());
        assert_eq!(
            (&*inner.label, inner.index, inner.count, inner.expanded),
            ("BAA", Some(0), Some(3), Some(false))
        );
        let indent = bounds(&app, app.find(Role::Label, "BAA"))
            - bounds(&app, app.find(Role::Label, "B")).origin().to_vec2();
        assert_eq!(indent.x0 > 0.0, direction == Direction::Ltr);
        press_all(&mut app, &[back, back, back]);
        assert_eq!(
            (shown(&app), nodes.selected(app.ui())),
            ("A B BA BB Bc c".into(), vec!["B".into()])
        );
        app.type_text("bc\n");
        assert_eq!(activated.get(app.ui()), "Bc");
        assert_eq!(app.describe(app.focused().unwrap()).expanded, None);
        // A branch that closes takes its rows out of the selection, and leaves the focus in the tree.
        app.request(app.find(Role::TreeItem, "B"), Request::Collapse);
        assert_eq!((shown(&app), nodes.selected(app.ui())), ("A B c".into(), vec![]));
        assert!(app.focused().is_some());
    }
}

#[test]
fn children_are_loaded_when_their_branch_opens() {
    let (mut app, (loaded, asked)) = start(|ui| {
        let (loaded, asked) = (ui.signal(None), ui.signal(vec![]));
        let nodes =
            TreeNodes::new(
                ui,
                move |ui, parent| if parent.is_none() { Some(vec![1]) } else { loaded.get(ui) },
            );
        let tree = tree_view(nodes, |_, n: &u32| n.to_string(), |_, &n| n == 1);
        ((loaded, asked), tree.on_open(move |ui, &n| asked.write(ui).push(n)))
    });
    let row = app.find(Role::TreeItem, "1");
    app.click_at(bounds(&app, row).origin() + (12.0, 12.0));
    assert_eq!(
        (asked.get(app.ui()), app.describe(row).expanded, shown(&app)),
        (vec![1], Some(true), "1".into())
    );
    // One of them is the branch itself, which does not open for ever.
    app.edit(|ui| loaded.set(ui, Some(vec![2, 1])));
    assert_eq!(shown(&app), "1 2 1");
}

#[test]
fn a_node_is_renamed_in_place_and_the_keys_are_the_fields_meanwhile() {
    let (mut app, (nodes, renamed)) = start(|ui| {
        let ((nodes, tree), renamed) = (letters(ui), ui.signal(String::new()));
        (
            (nodes, renamed),
            tree.on_rename(move |ui, key, text| renamed.set(ui, format!("{key}>{text}"))),
        )
    });
    app.edit(|ui| nodes.rename(ui, "B".into()));
    app.press(Key::Right);
    app.type_text("a c\n");
    assert_eq!(
        (renamed.get(app.ui()), shown(&app), focus(&app)),
        ("B>Ba c".into(), "A B c".into(), "B".into())
    );
}

#[test]
fn nodes_move_between_and_into_others_but_never_into_themselves() {
    let (mut app, (nodes, moves)) = start(|ui| {
        let ((nodes, tree), moves) = (letters(ui), ui.signal(String::new()));
        let tree = tree.select_several().can_move(|_, to| to.parent.as_deref() != Some("BB"));
        let record = move |ui: &mut Ui, to: &NodesMoved<String>| {
            moves.set(ui, format!("{:?} {:?} {:?}", to.keys, to.parent, to.before).replace('"', ""))
        };
        ((nodes, moves), tree.on_move(record))
    });
    app.edit(|ui| ["A", "B"].into_iter().for_each(|key| nodes.set_open(ui, key.into(), true)));
    for (target, down, outcome) in [
        ("BA", 0.5, "[A, c] Some(BA) None"),
        ("BA", 0.1, "[A, c] Some(B) Some(BA)"),
        ("B", 0.9, "[A, c] Some(B) Some(BA)"),
        ("Bc", 0.6, "[A, c] Some(B) None"),
        ("BB", 0.5, ""),
        ("AB", 0.5, ""),
    ] {
        app.wait(A_WHILE);
        app.edit(|ui| {
            nodes.select(ui, ["A", "AA", "c"].map(String::from));
            moves.set(ui, String::new());
        });
        let [from, to] = ["c", target].map(|name| app.find(Role::TreeItem, name));
        app.drag(point(&app, from, 0.5, 0.5), point(&app, to, 0.5, down));
        assert_eq!(moves.get(app.ui()), outcome, "{target} {down}");
    }
}

#[test]
fn a_million_nodes_scroll_as_a_thousand_do() {
    let work = |count: u32| {
        let calls = Rc::new(Cell::new(0));
        let counted = calls.clone();
        let (mut app, ()) = start(|ui| {
            let nodes = TreeNodes::new(ui, move |_, parent| {
                counted.set(counted.get() + 1);
                Vec::from_iter(if parent.is_none() { 0..1 } else { 1..count })
            });
            nodes.set_open(ui, 0, true);
            ((), tree_view(nodes, |_, n| format!("{n:07}"), |_, &n| n == 0))
        });
        app.move_to((50.0, 50.0));
        app.wheel((0.0, 10_000.0));
        calls.set(0);
        app.wheel((0.0, 90.0));
        let scrolled = app.stats();
        app.click_at((50.0, 50.0));
        app.press(Key::Down);
        (scrolled, app.stats(), calls.get(), app.ui().census())
    };
    assert_eq!(work(1_000_000), work(1_000));
}

#[test]
fn a_node_has_its_own_icon_before_its_text() {
    let (mut app, nodes) = start(|ui| {
        let (nodes, tree) = letters(ui);
        (nodes, tree.icons(|_, key| label(format!("[{key}]"))))
    });
    app.edit(|ui| nodes.set_open(ui, "B".into(), true));
    for key in ["A", "BA", "c"] {
        let [icon, text] =
            [&format!("[{key}]"), key].map(|text| bounds(&app, app.find(Role::Label, text)));
        assert!(icon.x1 <= text.x0 && (text.y0..text.y1).contains(&icon.center().y), "{key}");
    }
}
