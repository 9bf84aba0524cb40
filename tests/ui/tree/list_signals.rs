//! Lists that log their edits.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use proptest::prelude::*;

use super::*;

/// A key that counts each time that it, or any of its kin, is compared, hashed or copied.
struct Counted(u32, Rc<Cell<usize>>);

impl Counted {
    fn touch(&self) -> u32 {
        self.1.set(self.1.get() + 1);
        self.0
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self(self.touch(), self.1.clone())
    }
}

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.touch() == other.0
    }
}

impl Eq for Counted {}

impl Hash for Counted {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.touch().hash(state);
    }
}

#[test]
fn an_edit_to_a_hundred_thousand_rows_touches_only_its_own_keys() {
    let touches = Rc::new(Cell::new(0));
    let key = |number| Counted(number, touches.clone());
    let mut made = None;
    let mut host = cloisonne::host::Host::new(cloisonne::host::FontSource::BuiltIn, "", |ui| {
        let list = *made.insert(ui.list_signal((0..100_000).map(key)));
        panel().id("list").display(Display::None).keyed_list(list, |_, _| panel())
    });
    let (list, rows) = (made.unwrap(), host.ui().find("list").unwrap());
    type Edit<'a> = &'a dyn Fn(&mut Ui);
    let edits: [(Edit, usize); 4] = [
        (&|ui| list.push(ui, key(100_000)), 100_001),
        (&|ui| _ = (list.remove(ui, 0), list.push(ui, key(100_001))), 100_001),
        (&|ui| list.move_item(ui, 10, 90_000), 100_001),
        (&|ui| list.retain(ui, |_, key| key.0 % 50_000 != 7), 99_999),
    ];
    for (edit, length) in edits {
        let before = host.ui().children(rows);
        touches.set(0);
        edit(host.ui_mut());
        host.advance(Duration::ZERO);
        let after = host.ui().children(rows);
        assert!(after.len() == length && after != before);
        assert!(touches.get() <= 5, "{}", touches.get());
    }
}

#[test]
fn an_item_owns_what_was_made_for_it_wherever_it_moves() {
    let (mut app, list) = start(|ui| {
        let list = ui.list_signal([]);
        (
            list,
            column().keyed_list(list, |_, &count: &Signal<u32>| {
                text(move |ui| count.get(ui).to_string())
            }),
        )
    });
    let empty = app.ui().census();
    for first in [10, 20, 30] {
        let item = |ui: &mut Ui| {
            let count = ui.signal(first);
            ui.every(TICK, move |ui| *count.write(ui) += 1);
            count
        };
        app.edit(|ui| list.push_with(ui, item));
    }
    app.edit(|ui| {
        (list.sort_by(ui, |ui, a, b| b.get(ui).cmp(&a.get(ui))), list.move_item(ui, 0, 1))
    });
    assert_eq!(app.edit(|ui| list.remove(ui, 0).map(|count| count.get(ui))), Some(20));
    app.wait(TICK);
    assert_eq!(app.labels(Role::Label), ["31", "11"]);
    app.edit(|ui| list.splice(ui, .., []));
    assert_eq!(app.ui().census(), empty);
}

#[derive(Clone, Debug)]
enum Edit {
    Splice(usize, usize, usize),
    Move(usize, usize),
    Retain(u32),
    Sort,
    /// More than the log holds.
    Churn,
}

fn apply(ui: &mut Ui, list: ListSignal<u32>, edit: Edit, fresh: &mut impl Iterator<Item = u32>) {
    match edit {
        Edit::Splice(at, removed, added) => {
            _ = list.splice(ui, at..at + removed, fresh.take(added))
        }
        Edit::Move(from, to) => list.move_item(ui, from, to),
        Edit::Retain(every) => list.retain(ui, |_, item| item % every != 0),
        Edit::Sort => list.sort_by(ui, |_, a, b| b.cmp(a)),
        Edit::Churn => (0..600).for_each(|step| list.move_item(ui, step % 7, step % 11)),
    }
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        12 => (0..30usize, 0..3usize, 0..4usize).prop_map(|(at, old, new)| Edit::Splice(at, old, new)),
        6 => (0..30usize, 0..30usize).prop_map(|(from, to)| Edit::Move(from, to)),
        2 => (2..9u32).prop_map(Edit::Retain),
        1 => Just(Edit::Sort),
        1 => Just(Edit::Churn),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(4, 60))]

    #[test]
    fn the_rows_follow_any_edits_and_each_is_built_once(
        turns in prop::collection::vec(prop::collection::vec(edit(), 1..7), 1..8),
    ) {
        let (built, mut fresh) = (Log::default(), 0..);
        let heard = built.clone();
        let (mut app, list) = start(|ui| {
            let list = ui.list_signal(fresh.by_ref().take(20));
            let row = move |_: &mut Ui, item: &u32| {
                heard.push(item.to_string());
                panel().id(item.to_string())
            };
            (list, panel().id("list").keyed_list(list, row))
        });
        for edits in turns {
            let (before, _) = (list.read(app.ui()).to_vec(), built.take());
            app.edit(|ui| edits.into_iter().for_each(|edit| apply(ui, list, edit, &mut fresh)));
            let (ui, items) = (app.ui(), list.read(app.ui()));
            let rows = ui.children(app.id("list")).into_iter().map(|id| probe::name(ui, id).parse().unwrap());
            prop_assert_eq!(&rows.collect::<Vec<u32>>(), items);
            let new = items.iter().filter(|item| !before.contains(item)).map(u32::to_string);
            prop_assert_eq!(built.take(), new.collect::<Vec<_>>().join(" "));
        }
    }
}
