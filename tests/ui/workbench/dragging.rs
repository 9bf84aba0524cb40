use super::*;

#[derive(Clone, Copy)]
struct Board {
    dropped: Signal<Vec<(&'static str, u32, DropZone)>>,
    has_card: Signal<bool>,
    clicks: Signal<u32>,
}

fn board(ui: &mut Ui) -> (Board, View<Panel>) {
    let board =
        Board { dropped: ui.signal(vec![]), has_card: ui.signal(true), clicks: ui.signal(0) };
    let target = |name| {
        DropTarget::new(move |ui, &card: &u32, zone| {
            board.dropped.write(ui).push((name, card, zone))
        })
    };
    let area = |name| panel().id(name).label(name).size(100, 100).shrink(0.0);
    let card = move |_: &mut Ui| {
        (panel()
            .id("card")
            .size(100, 40)
            .child("Seven")
            .on_click(move |ui| *board.clicks.write(ui) += 1))
        .draggable(|_| Drag::new(7_u32))
    };
    let picky = area("picky").drop_target(target("picky").accepts(|_, &card, _| card > 10));
    let view = (row().align_items(Align::Start).gap(20))
        .child(panel().width(100).child_if(move |ui| board.has_card.get(ui), card))
        .child(area("edges").drop_target(target("edges").zones([
            DropZone::Start,
            DropZone::Inside,
            DropZone::End,
        ])))
        .child(
            panel()
                .id("outer")
                .label("outer")
                .padding(10)
                .child(picky)
                .drop_target(target("outer")),
        )
        .child(
            area("words").drop_target(DropTarget::new(|_, _: &String, _| panic!("not a string"))),
        );
    (board, view)
}

fn at(app: &Harness, id: &str, x: f64) -> Point {
    point(app, app.ui().find(id).unwrap(), x, 0.5)
}

fn carry_to(app: &mut Harness, to: Point) {
    app.move_to(at(app, "card", 0.5));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.move_to(to);
}

fn targets(app: &Harness) -> Vec<String> {
    let lit = ["edges", "outer", "picky", "words"].into_iter().filter_map(|name| {
        let id = app.ui().find(name)?;
        app.ui()
            .has_state(id, State::DropTarget)
            .then(|| format!("{name} {}", app.ui().attr(id, "drop").unwrap()))
    });
    lit.collect()
}

#[test]
fn the_innermost_target_that_accepts_the_payload_takes_it() {
    let (mut app, board) = start(board);
    let at_rest = app.ui().census();
    let to = at(&app, "edges", 0.1);
    carry_to(&mut app, to);
    assert_eq!(targets(&app), ["edges start"]);
    let preview = *app.find_all(Role::Label).last().unwrap();
    assert!(
        bounds(&app, preview).origin().distance(to) < 40.0
            && app.describe(preview).label == "Seven"
    );
    assert!(app.ui().has_state(app.ui().find("card").unwrap(), State::Dragged));
    app.move_to(at(&app, "words", 0.5));
    assert_eq!((targets(&app), app.window_state().unwrap().cursor), (vec![], Cursor::NoDrop));
    app.move_to(at(&app, "picky", 0.5));
    assert_eq!(targets(&app), ["outer inside"]);
    app.input(Input::PointerUp(PointerButton::Primary));
    assert_eq!(board.dropped.get(app.ui()), [("outer", 7, DropZone::Inside)]);
    assert_eq!(
        (targets(&app), board.clicks.get(app.ui()), app.ui().census()),
        (vec![], 0, at_rest)
    );
    // A press that barely moves is a click.
    app.drag(at(&app, "card", 0.5), at(&app, "card", 0.52));
    assert_eq!(board.clicks.get(app.ui()), 1);
}

#[test]
fn escape_a_lost_window_and_a_removed_source_each_cancel() {
    let ways: [fn(&mut Harness, Board); 3] = [
        |app, _| app.press(Key::Escape),
        |app, _| app.input(Input::Active(false)),
        |app, board| app.edit(|ui| board.has_card.set(ui, false)),
    ];
    for cancel in ways {
        let (mut app, board) = start(board);
        let to = at(&app, "edges", 0.5);
        carry_to(&mut app, to);
        cancel(&mut app, board);
        app.move_to(at(&app, "edges", 0.6));
        assert_eq!(targets(&app), [""; 0]);
        app.input(Input::PointerUp(PointerButton::Primary));
        assert_eq!((board.dropped.get(app.ui()), board.clicks.get(app.ui())), (vec![], 0));
        assert!(app.labels(Role::Label).len() <= 1);
    }
}

#[test]
fn keys_carry_it_from_place_to_place_and_each_is_spoken() {
    let (mut app, board) = start(board);
    app.press(Key::Tab);
    pick_up(&mut app);
    assert!(app.take_announcements()[0].starts_with("Moving Seven."));
    press_all(&mut app, &[Key::Right; 5]);
    assert_eq!(app.take_announcements(), ["Before edges", "On edges", "After edges", "On outer"]);
    press_all(&mut app, &[Key::Left, Key::Enter]);
    assert_eq!(
        (board.dropped.get(app.ui()), board.clicks.get(app.ui())),
        (vec![("edges", 7, DropZone::End)], 0)
    );
    assert_eq!(app.take_announcements(), ["After edges", "Moved"]);
}

#[test]
fn start_and_end_mirror() {
    let (mut app, board) = start(|ui| {
        let (board, view) = board(ui);
        (board, view.direction(Direction::Rtl))
    });
    app.drag(at(&app, "card", 0.5), at(&app, "edges", 0.1));
    assert_eq!(board.dropped.get(app.ui()), [("edges", 7, DropZone::End)]);
}

#[test]
fn a_finger_drags_what_is_not_in_a_scroller() {
    let (mut app, board) = start(board);
    app.touch(at(&app, "card", 0.5));
    app.move_to(at(&app, "edges", 0.5));
    app.lift();
    assert_eq!(board.dropped.get(app.ui()), [("edges", 7, DropZone::Inside)]);
}

/// Three columns of cards, of which the last two start empty.
fn lanes(ui: &mut Ui) -> (Signal<[Vec<char>; 3]>, View<Panel>) {
    let lanes = ui.signal([vec!['a', 'b', 'c'], vec![], vec![]]);
    let lane = move |lane: usize| {
        let target = DropTarget::among(Axis::Vertical, move |ui, &card: &char, index| {
            lanes.write(ui).iter_mut().for_each(|cards| cards.retain(|&own| own != card));
            lanes.write(ui)[lane].insert(index, card);
        });
        let card = |_: &mut Ui, &card: &char| {
            panel()
                .role(Role::ListItem)
                .height(40)
                .child(card.to_string())
                .draggable(move |_| Drag::new(card))
        };
        let cards = column().label(format!("Lane {lane}")).gap(10).size(200, 600);
        cards.keyed(move |ui| lanes.read(ui)[lane].clone(), card).drop_target(target)
    };
    (lanes, row().children((0..3).map(lane)))
}

fn spelled(app: &Harness, lanes: Signal<[Vec<char>; 3]>) -> String {
    lanes.get(app.ui()).map(String::from_iter).join("|")
}

#[test]
fn a_column_takes_a_drop_at_the_nearest_gap_and_the_focus_follows() {
    let (mut app, lanes) = start(lanes);
    for (from, to, outcome, moved) in [
        ((50.0, 70.0), (70.0, 75.0), "abc||", "b"),
        ((50.0, 20.0), (50.0, 95.0), "bac||", "a"),
        ((50.0, 20.0), (50.0, 500.0), "acb||", "b"),
        ((50.0, 20.0), (500.0, 20.0), "cb||a", "a"),
        ((50.0, 70.0), (500.0, 5.0), "c||ba", "b"),
    ] {
        app.wait(A_WHILE);
        app.drag(from, to);
        assert_eq!((spelled(&app, lanes), focus(&app)), (outcome.into(), moved.into()));
    }
}

#[test]
fn keys_reach_every_column_and_retrace_their_steps() {
    use Key::*;
    let (mut app, lanes) = start(lanes);
    app.press(Tab);
    for (keys, outcome) in [
        (&[Down, Up, Up][..], "abc||"),
        (&[End], "bca||"),
        (&[PageUp, Down], "bac||"),
        (&[Tab, Tab], "bc||a"),
        (&[Left, Left, Home], "abc||"),
        (&[Right], "bc|a|"),
    ] {
        pick_up(&mut app);
        press_all(&mut app, keys);
        app.press(Enter);
        assert_eq!((spelled(&app, lanes), focus(&app)), (outcome.into(), "a".into()), "{keys:?}");
    }
    pick_up(&mut app);
    app.take_announcements();
    app.press(Left);
    assert_eq!(app.take_announcements(), ["Lane 0: Above b"]);
}

type Numbers = (Signal<Vec<u32>>, KeyedRows<u32>);

fn numbers(ui: &mut Ui, count: u32) -> (Numbers, View<VirtualList>) {
    let items = ui.signal(Vec::from_iter(0..count));
    let rows = KeyedRows::new(ui, move |ui| items.get(ui));
    let list =
        (rows.list(|_, n| label(n.to_string()).height(30)).selection_mode(SelectionMode::Multiple))
            .on_reorder(move |ui, moved| _ = moved.apply(items.write(ui)));
    ((items, rows), list.size(200, 300))
}

#[test]
fn resting_at_an_edge_scrolls_a_list_until_it_ends_and_then_needs_no_frames() {
    let (mut app, (items, rows)) = start(|ui| numbers(ui, 100));
    app.move_to((50.0, 15.0));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.move_to((50.0, 298.0));
    app.wait(5 * A_WHILE);
    assert!(!app.needs_frame() && app.ui().census().timers == 0);
    app.input(Input::PointerUp(PointerButton::Primary));
    assert_eq!(items.read(app.ui())[98..], [99, 0]);
    assert_eq!((rows.selected(app.ui()), focus(&app)), (vec![0], "0".into()));
}

#[test]
fn a_drag_carries_the_whole_selection_and_a_click_narrows_it() {
    let (mut app, (items, rows)) = start(|ui| numbers(ui, 6));
    app.edit(|ui| rows.select(ui, [1, 3]));
    app.drag((50.0, 45.0), (50.0, 175.0));
    assert_eq!(
        (items.get(app.ui()), rows.selected(app.ui())),
        (vec![0, 2, 4, 5, 1, 3], vec![1, 3])
    );
    click(&mut app, Role::ListBoxOption, "3");
    assert_eq!(rows.selected(app.ui()), [3]);
}

#[test]
fn each_arrow_moves_a_row_one_place_even_beyond_the_view_and_in_a_dialog() {
    let (mut app, items) = start(|ui| {
        let ((items, _), list) = numbers(ui, 10_000);
        let mut list = Some(list);
        (items, row().child(dialog(ui.signal(true), "Order", move |_| list.take())))
    });
    click(&mut app, Role::ListBoxOption, "0");
    pick_up(&mut app);
    press_all(&mut app, &[Key::Down; 25]);
    press_all(&mut app, &[Key::Up, Key::Enter]);
    assert_eq!((items.read(app.ui())[24], focus(&app)), (0, "0".into()));
    pick_up(&mut app);
    press_all(&mut app, &[Key::Down, Key::Escape]);
    assert_eq!((items.read(app.ui())[24], app.labels(Role::Dialog).len()), (0, 1));
}
