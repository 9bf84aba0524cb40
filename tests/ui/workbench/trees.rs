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

/// A tree in which every node is a branch with two children. It spells out each move.
fn movable(ui: &mut Ui, open: &[&str]) -> ((TreeNodes<String>, Signal<String>), View<Panel>) {
    let nodes = TreeNodes::new(ui, |_, parent: Option<&String>| {
        Vec::from_iter(["A", "B"].map(|own| format!("{}{own}", parent.map_or("", |own| own))))
    });
    open.iter().for_each(|&key| nodes.set_open(ui, key.into(), true));
    let moves = ui.signal(String::new());
    let tree = tree_view(nodes, |_, key| key.clone(), |_, _| true).on_move(move |ui, to| {
        moves.set(ui, format!("{:?} {:?} {:?}", to.keys, to.parent, to.before).replace('"', ""))
    });
    ((nodes, moves), row().child(tree.id("tree").size(240, 500)))
}

#[test]
fn the_foot_of_a_branch_takes_a_drop_at_each_level_that_ends_there() {
    for direction in [Direction::Ltr, Direction::Rtl] {
        let (mut app, (_, moves)) = start(|ui| {
            let (state, view) = movable(ui, &["A", "AB", "B", "BB"]);
            (state, view.direction(direction))
        });
        for (dragged, over, across, down, outcome) in [
            ("BA", "ABB", 0.5, 0.9, "[BA] Some(AB) None"),
            ("BA", "ABB", 0.1, 0.9, "[BA] Some(A) None"),
            ("BA", "ABB", 0.03, 0.9, "[BA] None Some(B)"),
            ("AA", "BBB", 0.03, 0.9, "[AA] None None"),
            ("AA", "BBB", 0.5, 4.0, "[AA] None None"),
            ("BBB", "BBB", 0.1, 0.9, "[BBB] Some(B) None"),
            ("B", "BBB", 0.5, 4.0, ""),
        ] {
            app.wait(A_WHILE);
            app.edit(|ui| moves.set(ui, String::new()));
            let at_rest = app.ui().census().widgets;
            let [from, to] = [dragged, over].map(|name| app.find(Role::TreeItem, name));
            let across = if direction == Direction::Ltr { across } else { 1.0 - across };
            app.drag(point(&app, from, 0.5, 0.5), point(&app, to, across, down));
            assert_eq!((&*moves.get(app.ui()), app.ui().census().widgets), (outcome, at_rest));
        }
    }
}

#[test]
fn keys_reach_the_outer_levels_too() {
    let (mut app, (_, moves)) = start(|ui| movable(ui, &["B", "BB"]));
    for (key, said, outcome) in
        [(Key::Left, "Below BB", "[A] Some(B) None"), (Key::Down, "Below B", "[A] None None")]
    {
        click(&mut app, Role::TreeItem, "A");
        pick_up(&mut app);
        press_all(&mut app, &[Key::End, key]);
        assert_eq!(app.take_announcements().last().unwrap(), said);
        app.press(Key::Enter);
        assert_eq!(moves.get(app.ui()), outcome);
    }
}

#[test]
fn a_branch_opens_under_a_drag_that_rests_and_not_under_one_that_passes() {
    let (mut app, _) = start(|ui| movable(ui, &[]));
    let [a, b] = ["A", "B"].map(|name| app.find(Role::TreeItem, name));
    app.hover(a);
    app.input(Input::PointerDown(PointerButton::Primary));
    app.hover(b);
    app.wait(A_WHILE / 2);
    for (row, down) in [(a, 0.5), (b, 0.1)] {
        app.move_to(point(&app, row, 0.5, down));
        app.wait(A_WHILE);
    }
    assert_eq!(shown(&app), "A B");
    app.hover(b);
    app.wait(A_WHILE);
    app.hover(app.find(Role::TreeItem, "BA"));
    app.press(Key::Escape);
    app.wait(A_WHILE);
    assert_eq!((shown(&app), app.ui().census().timers), ("A B BA BB".into(), 0));
}

#[test]
fn going_to_a_deep_node_scrolls_across_to_its_name() {
    for direction in [Direction::Ltr, Direction::Rtl] {
        let names = Vec::from_iter((1..=15).map(|depth| "A".repeat(depth)));
        let (mut app, (nodes, _)) = start(|ui| {
            let (state, view) = movable(ui, &Vec::from_iter(names.iter().map(String::as_str)));
            (state, view.direction(direction))
        });
        let tree = bounds(&app, app.ui().find("tree").unwrap());
        for name in [&names[11], &names[0]] {
            app.edit(|ui| nodes.select(ui, [name.clone()]));
            let label = bounds(&app, app.find(Role::Label, name));
            assert!(label.width() > 8.0 * name.len() as f64 && tree.contains_rect(label), "{name}");
        }
    }
}

#[test]
fn an_open_branch_that_lacks_its_children_asks_for_them_once() {
    let (mut app, (nodes, top, inner, asked)) = start(|ui| {
        let (top, inner, asked) = (ui.signal(vec![1]), ui.signal(None), ui.signal(0));
        let nodes = TreeNodes::new(ui, move |ui, parent| match parent {
            None => Some(top.get(ui)),
            Some(_) => inner.get(ui),
        });
        let tree = tree_view(nodes, |_, n: &u32| n.to_string(), |_, &n| n == 1);
        ((nodes, top, inner, asked), tree.on_open(move |ui, _| *asked.write(ui) += 1))
    });
    type Step<'a> = &'a dyn Fn(&mut Ui);
    let steps: [(Step<'_>, u32); 6] = [
        (&|ui| nodes.set_open(ui, 1, true), 1),
        (&|ui| top.set(ui, vec![1, 5]), 1),
        (&|ui| inner.set(ui, Some(vec![2])), 1),
        (&|ui| inner.set(ui, None), 2),
        (&|ui| top.set(ui, vec![5]), 2),
        (&|ui| top.set(ui, vec![5, 1]), 3),
    ];
    for (step, count) in steps {
        app.edit(step);
        assert_eq!(asked.get(app.ui()), count);
    }
}

#[test]
fn a_node_takes_drops_as_what_it_is_now() {
    let (mut app, (is_branch, parent)) = start(|ui| {
        let (is_branch, parent) = (ui.signal(true), ui.signal(None));
        let nodes = TreeNodes::new(ui, |_, _| vec![1, 2]);
        let tree = tree_view(nodes, |_, n| n.to_string(), move |ui, _| is_branch.get(ui));
        ((is_branch, parent), tree.on_move(move |ui, to| parent.set(ui, Some(to.parent))))
    });
    let [from, to] = ["1", "2"].map(|name| point(&app, app.find(Role::TreeItem, name), 0.5, 0.6));
    for (now, outcome) in [(false, None), (true, Some(2))] {
        app.wait(A_WHILE);
        app.edit(|ui| is_branch.set(ui, now));
        app.drag(from, to);
        assert_eq!(parent.get(app.ui()), Some(outcome));
    }
}
