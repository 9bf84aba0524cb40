//! Random nests of all that can end, whose every closure asserts the conditions above it.

use std::cell::Cell;
use std::task::Poll;

use cloisonne::Popup;
use proptest::prelude::*;

use super::*;

/// How many flags, lists and counts the data has.
const KINDS: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Level {
    If,
    IfByMemo,
    IfByField,
    Keyed,
    Logged,
    Virtual,
    Dialog,
    PopupOfRow,
    PopupOfWatch,
    WindowOfRow,
    WindowOfWatch,
    WindowInScope,
}

#[derive(Clone, Debug)]
struct Nest {
    level: Level,
    /// Which flag, list or count it follows.
    source: usize,
    /// How many plain panels are around it.
    wrappers: usize,
    inside: Rc<[Nest]>,
}

fn nest() -> impl Strategy<Value = Nest> {
    use Level::*;
    let levels = &[
        If,
        IfByMemo,
        IfByField,
        Keyed,
        Logged,
        Virtual,
        Dialog,
        PopupOfRow,
        PopupOfWatch,
        WindowOfRow,
        WindowOfWatch,
        WindowInScope,
    ][..];
    let around = move |inside: BoxedStrategy<Vec<Nest>>| {
        (prop::sample::select(levels), 0..KINDS, 0..4usize, inside).prop_map(
            |(level, source, wrappers, inside)| Nest {
                level,
                source,
                wrappers,
                inside: inside.into(),
            },
        )
    };
    around(Just(Vec::new()).boxed())
        .prop_recursive(3, 12, 2, move |inner| around(prop::collection::vec(inner, 1..3).boxed()))
}

#[derive(Clone, Copy)]
struct Data {
    flags: Signal<[bool; KINDS]>,
    lists: [ListSignal<u8>; KINDS],
    counts: [Signal<usize>; KINDS],
    /// Read by everything, so that all is due whenever anything changes.
    pulse: Signal<u32>,
}

#[derive(Clone, Copy, Debug)]
enum Guard {
    Flag(usize),
    Item(usize, u8),
    Row(usize, usize),
}

impl Guard {
    fn holds(self, ui: &Ui) -> bool {
        let data = ui.context::<Data>();
        match self {
            Self::Flag(flag) => data.flags.read(ui)[flag],
            Self::Item(list, item) => data.lists[list].read(ui).contains(&item),
            Self::Row(count, row) => row < data.counts[count].get(ui),
        }
    }
}

#[derive(Clone, Default)]
struct Guards {
    all: Vec<Guard>,
    checks: Rc<Cell<usize>>,
}

impl Guards {
    fn and(&self, guard: Guard) -> Self {
        Self { all: [&self.all[..], &[guard]].concat(), checks: self.checks.clone() }
    }

    fn checker(&self, what: &'static str) -> impl Fn(&Ui) -> u32 + Clone + use<> {
        let Self { all, checks } = self.clone();
        move |ui| {
            checks.set(checks.get() + 1);
            all.iter().for_each(|guard| assert!(guard.holds(ui), "{what} ran without {guard:?}"));
            ui.context::<Data>().pulse.get(ui)
        }
    }

    fn start_work(&self, ui: &mut Ui) {
        let (timer, task, mut polls) = (self.checker("a timer"), self.checker("a task"), 0);
        ui.every(TICK, move |ui| _ = timer(ui));
        let soon = std::future::poll_fn(move |cx| {
            polls += 1;
            cx.waker().wake_by_ref();
            if polls > 2 { Poll::Ready(()) } else { Poll::Pending }
        });
        ui.spawn(soon, move |ui, ()| _ = task(ui));
    }
}

fn content(ui: &mut Ui, guards: &Guards, inside: &[Nest]) -> View<Panel> {
    guards.checker("a build")(ui);
    let (memo, in_watch, at_mount) =
        (ui.memo(guards.checker("a memo")), guards.clone(), guards.clone());
    ui.watch(guards.checker("a watch"), move |ui, _| in_watch.start_work(ui));
    guards.start_work(ui);
    let bound = guards.checker("a binding");
    let handler = guards.checker("a handler");
    column()
        .child(panel().height(10).class_if("odd", move |ui| (memo.get(ui) + bound(ui)) % 2 == 1))
        .children(inside.iter().map(|nest| build(ui, guards, nest)))
        .on_click(move |ui| _ = handler(ui))
        .on_mount(move |ui, _| at_mount.start_work(ui))
}

fn build(ui: &mut Ui, guards: &Guards, nest: &Nest) -> AnyView {
    let (data, source, outer, inside) =
        (ui.context::<Data>(), nest.source, guards.clone(), nest.inside.clone());
    let under = move |ui: &mut Ui, guard| content(ui, &outer.and(guard), &inside);
    let flag = move |ui: &Ui| data.flags.read(ui)[source];
    let field = data.flags.field(ui, move |all| &all[source], move |all| &mut all[source]);
    let flagged = {
        let under = under.clone();
        move |ui: &mut Ui| under(ui, Guard::Flag(source))
    };
    let item = {
        let under = under.clone();
        move |ui: &mut Ui, &item: &u8| under(ui, Guard::Item(source, item))
    };
    let popup = {
        let flagged = flagged.clone();
        move |ui: &mut Ui, owner| {
            let view = ui.build(&flagged);
            ui.open_popup(owner, Popup::cover().modal(), view)
        }
    };
    let window = {
        let flagged = flagged.clone();
        move |ui: &mut Ui| ui.open_window("", |ui, _| flagged(ui))
    };
    let view = match nest.level {
        Level::If => panel().child_if(flag, flagged),
        Level::IfByMemo => {
            let memo = ui.memo(flag);
            panel().child_if(move |ui| memo.get(ui), flagged)
        }
        Level::IfByField => panel().child_if(move |ui| field.get(ui), flagged),
        Level::Keyed => column().keyed(move |ui| data.lists[source].read(ui).to_vec(), item),
        Level::Logged => column().keyed_list(data.lists[source], item),
        Level::Virtual => {
            let row = move |ui: &mut Ui, row| under(ui, Guard::Row(source, row));
            panel().child(virtual_list(move |ui| 0..data.counts[source].get(ui), row).size(100, 40))
        }
        Level::Dialog => dialog(field, "", flagged),
        Level::PopupOfRow => panel().child_if(flag, move |_| {
            let popup = popup.clone();
            panel().on_mount(move |ui, owner| _ = popup(ui, owner.id()))
        }),
        Level::PopupOfWatch => panel().on_mount(move |ui, owner| {
            let mut shown = None;
            ui.watch(
                move |ui| field.get(ui),
                move |ui, on| {
                    shown.take().into_iter().for_each(|id| ui.close_popup(id));
                    shown = on.then(|| popup(ui, owner.id()));
                },
            );
        }),
        Level::WindowOfRow => panel().child_if(flag, move |ui| {
            window(ui);
            panel()
        }),
        Level::WindowOfWatch => {
            let mut shown = None;
            ui.watch(
                move |ui| field.get(ui),
                move |ui, on| {
                    shown.take().into_iter().for_each(|id| ui.close_window(id));
                    shown = on.then(|| window(ui));
                },
            );
            panel()
        }
        Level::WindowInScope => {
            ui.watch(flag, move |ui, on| _ = on.then(|| ui.scope(|ui, _| window(ui))));
            panel()
        }
    };
    (0..nest.wrappers).fold(view, |inner, _| panel().child(inner)).any()
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Toggle(usize),
    Insert(usize, usize, u8),
    Remove(usize, usize),
    Move(usize, usize, usize),
    Count(usize, usize),
}

impl Edit {
    fn apply(self, ui: &mut Ui, data: Data) {
        *data.pulse.write(ui) += 1;
        match self {
            Self::Toggle(flag) => data.flags.write(ui)[flag] ^= true,
            Self::Insert(list, _, _) if data.lists[list].read(ui).len() > 2 => {}
            Self::Insert(list, at, item) => data.lists[list].insert(ui, at, item),
            Self::Remove(list, at) => _ = data.lists[list].remove(ui, at),
            Self::Move(list, from, to) => data.lists[list].move_item(ui, from, to),
            Self::Count(count, to) => data.counts[count].set(ui, to),
        }
    }
}

/// How a batch of edits reaches the app.
#[derive(Clone, Copy, Debug)]
enum Way {
    Directly,
    JustAsTimersAreDue,
    ByTimer,
    Posted,
    BeforeAKey(Key),
}

fn step() -> impl Strategy<Value = (Way, Vec<Edit>)> {
    let (kind, index) = (|| 0..KINDS, || 0..3usize);
    let edit = prop_oneof![
        3 => kind().prop_map(Edit::Toggle),
        1 => (kind(), index(), 0..5u8).prop_map(|(list, at, item)| Edit::Insert(list, at, item)),
        1 => (kind(), index()).prop_map(|(list, at)| Edit::Remove(list, at)),
        1 => (kind(), index(), index()).prop_map(|(list, from, to)| Edit::Move(list, from, to)),
        1 => (kind(), index()).prop_map(|(count, to)| Edit::Count(count, to)),
    ];
    let keys = [Key::Tab, Key::Enter, Key::Escape].map(Way::BeforeAKey);
    let ways =
        [&[Way::Directly, Way::JustAsTimersAreDue, Way::ByTimer, Way::Posted][..], &keys].concat();
    (prop::sample::select(ways), prop::collection::vec(edit, 1..4))
}

proptest! {
    #![proptest_config(crate::seeded(10, 150))]

    #[test]
    fn nothing_runs_without_its_guards_and_nothing_is_left(
        nests in prop::collection::vec(nest(), 1..3),
        steps in prop::collection::vec(step(), 1..14),
    ) {
        let guards = Guards::default();
        let (mut app, data) = start(|ui| {
            ui.set_theme(Theme::unstyled());
            let data = Data {
                flags: ui.signal([true; KINDS]),
                lists: [(); KINDS].map(|()| ui.list_signal([0, 1])),
                counts: [(); KINDS].map(|()| ui.signal(2)),
                pulse: ui.signal(0),
            };
            (data, ui.provide(data, |_| column().id("page")))
        });
        let (before, page) = (app.ui().census(), app.id("page"));
        let inner = guards.clone();
        let top = app.edit(|ui| ui.append(page, panel().child_for(|_| (), move |ui, ()| content(ui, &inner, &nests))));
        for (way, edits) in steps {
            let apply = move |ui: &mut Ui| edits.iter().for_each(|edit| edit.apply(ui, data));
            let host = app.host_mut();
            match way {
                Way::ByTimer => _ = host.ui_mut().after(Duration::ZERO, apply),
                Way::Posted => _ = host.ui().poster().post(apply),
                _ => apply(host.ui_mut()),
            }
            match way {
                Way::JustAsTimersAreDue => host.advance(host.ui().now() + TICK),
                Way::BeforeAKey(key) => app.press(key),
                _ => {}
            }
            app.run();
        }
        app.edit(|ui| ui.remove(top));
        prop_assert!(guards.checks.take() > 0);
        app.wait(TICK * 2);
        prop_assert_eq!((guards.checks.get(), app.ui().window_ids().len()), (0, 1));
        prop_assert_eq!(app.ui().census(), before);
        prop_assert_eq!(errors(&mut app), []);
    }
}
