//! A kanban board. Drag a card, or pick it up with Ctrl+M; double-click its title or press F2 to rename it.

use cloisonne::FocusEntered;
use cloisonne::prelude::*;

const LANES: [&str; 3] = ["To do", "Doing", "Done"];
const PEOPLE: [&str; 4] = ["Ada", "Grace", "Linus", "Margaret"];

const STYLES: &str = "
    .lanes { flex: 1; min-height: 0; gap: 12px; padding: 12px }
    .lane { flex: 1; min-width: 0; background: var(--hover); border-radius: var(--radius-large) }
    .rest { flex: 1; min-height: 48px; margin: 4px 8px 8px; border-radius: var(--radius) }
    .rest:drop-target { background: var(--accent-soft) }
    .card { gap: 4px; margin: 4px 8px; padding: 8px 12px; background: var(--surface);
            border: 1px solid var(--border); border-radius: var(--radius) }
    .card:selected { border-color: var(--accent) }
    .card:dragged { opacity: 0.5 }
    [drop=top] > .card { box-shadow: 0 -3px var(--accent) }
    [drop=bottom] > .card { box-shadow: 0 3px var(--accent) }
    .summary { flex: 1; color: var(--text-muted); font-size: var(--font-size-small) }";

/// Handles to a card's fields, which also serve as its key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Card {
    title: Signal<String>,
    assignee: Signal<Option<&'static str>>,
    due: Signal<Option<Date>>,
    notes: Signal<String>,
    /// The widgets that show the card and its title. They are built anew in each lane.
    view: Signal<Option<Handle<Panel>>>,
    editor: Signal<Option<Handle<EditableLabel>>>,
}

impl Card {
    fn new(ui: &mut Ui, title: &str) -> Self {
        Self {
            title: ui.signal(title.to_owned()),
            assignee: ui.signal(None),
            due: ui.signal(None),
            notes: ui.signal(String::new()),
            view: ui.signal(None),
            editor: ui.signal(None),
        }
    }

    /// Gives the card the focus, once its lane has built it.
    fn focus(self, ui: &mut Ui) {
        ui.defer(move |ui| {
            if let Some(view) = self.view.get(ui) {
                ui.focus(view);
            }
        });
    }

    fn rename(self, ui: &mut Ui) {
        if let Some(editor) = self.editor.get(ui) {
            ui.update(editor, |editor, cx| editor.edit(cx));
        }
    }

    fn summary(self, ui: &Ui) -> String {
        let assignee = self.assignee.get(ui).unwrap_or("Unassigned");
        match self.due.get(ui) {
            Some(due) => format!("{assignee}, due {due}"),
            None => assignee.to_owned(),
        }
    }
}

#[derive(Clone, Copy)]
struct Board {
    lanes: Signal<[Vec<Card>; LANES.len()]>,
    /// The card that last had the focus, which the commands act on.
    current: Signal<Option<Card>>,
    filter: Signal<String>,
    toasts: Toasts,
}

impl Board {
    /// The cards of a lane that pass the filter.
    fn shown(self, ui: &Ui, lane: usize) -> Vec<Card> {
        let filter = self.filter.read(ui).to_lowercase();
        let passes = |card: &Card| card.title.read(ui).to_lowercase().contains(&filter);
        self.lanes.read(ui)[lane].iter().copied().filter(passes).collect()
    }

    /// A card's lane, and its index there.
    fn place_of(self, ui: &Ui, card: Card) -> Option<(usize, usize)> {
        let mut lanes = self.lanes.read(ui).iter().enumerate();
        lanes.find_map(|(lane, cards)| Some((lane, cards.iter().position(|&own| own == card)?)))
    }

    fn take(self, ui: &mut Ui, card: Card) -> Option<(usize, usize)> {
        let (lane, index) = self.place_of(ui, card)?;
        self.lanes.write(ui)[lane].remove(index);
        Some((lane, index))
    }

    /// Moves or adds a card. An index past the end means the end.
    fn put(self, ui: &mut Ui, card: Card, lane: usize, index: usize) {
        self.take(ui, card);
        let cards = &mut self.lanes.write(ui)[lane];
        cards.insert(index.min(cards.len()), card);
        card.focus(ui);
    }

    fn put_beside(self, ui: &mut Ui, card: Card, other: Card, zone: DropZone) {
        self.take(ui, card);
        if let Some((lane, index)) = self.place_of(ui, other) {
            self.put(ui, card, lane, index + usize::from(zone.is_after()));
        }
    }

    fn add(self, ui: &mut Ui) {
        let card = Card::new(ui, "Untitled");
        self.filter.set(ui, String::new());
        self.put(ui, card, 0, 0);
    }

    fn delete(self, ui: &mut Ui) {
        let Some(card) = self.current.get(ui) else { return };
        let Some((lane, index)) = self.take(ui, card) else { return };
        self.current.set(ui, None);
        let (shown, after) = (self.shown(ui, lane), &self.lanes.read(ui)[lane][index..]);
        if let Some(&neighbour) = after.iter().find(|next| shown.contains(next)).or(shown.last()) {
            neighbour.focus(ui);
        }
        let undo = Command::new("Undo", move |ui| self.put(ui, card, lane, index));
        let message = format!("Deleted {}", card.title.read(ui));
        self.toasts.show(ui, Toast::new(message).action(undo));
    }
}

fn details(card: Card) -> View<Panel> {
    let people = |_: &Ui| PEOPLE.map(|name| (name, name.to_owned())).to_vec();
    column()
        .gap(12)
        .width(280)
        .child(form_field("Assignee", combo_box(card.assignee, people)))
        .child(form_field("Due", date_picker().value(card.due)))
        .child(form_field("Notes", text_area().rows(3..=6).value(card.notes)).hint("In Markdown"))
        .child(markdown(move |ui| card.notes.get(ui)))
}

fn card_view(ui: &mut Ui, board: Board, card: Card) -> View<Panel> {
    let title = editable_label(
        move |ui| card.title.get(ui),
        move |ui, title| card.title.set(ui, title.to_owned()),
    );
    let footer = row()
        .align_items(Align::Center)
        .child(text(move |ui| card.summary(ui)).class("summary"))
        .child(popover(ui.signal(false), "Details", move |_| details(card)).class("ghost"));
    let target =
        DropTarget::new(move |ui, &moved: &Card, zone| board.put_beside(ui, moved, card, zone))
            .zones([DropZone::Top, DropZone::Bottom])
            .accepts(move |_, &moved, _| moved != card);
    let face = column()
        .class("card")
        .label(card.title.get(ui))
        .on_mount(move |ui, view| {
            card.view.set(ui, Some(view));
            ui.watch(move |ui| card.title.get(ui), move |ui, title| ui.set_label(view, &title));
        })
        .shortcut(Key::Function(2), move |ui| card.rename(ui))
        .role(Role::ListItem)
        .state_if(State::Selected, move |ui| board.current.get(ui) == Some(card))
        .on(move |ui, FocusEntered| board.current.set(ui, Some(card)))
        .draggable(move |_| Drag::new(card))
        .child(title.on_mount(move |ui, editor| card.editor.set(ui, Some(editor))))
        .child(footer);
    // The target takes in the card's margins, so that a drop between two cards lands there.
    column().drop_target(target).child(face)
}

fn lane_view(board: Board, lane: usize) -> View<Panel> {
    let heading = text(move |ui| format!("{} ({})", LANES[lane], board.shown(ui, lane).len()));
    let cards = column()
        .keyed(move |ui| board.shown(ui, lane), move |ui, &card| card_view(ui, board, card));
    let append = DropTarget::new(move |ui, &card: &Card, _| board.put(ui, card, lane, usize::MAX));
    let rest = panel().class("rest").label(format!("End of {}", LANES[lane])).drop_target(append);
    let cards = cards.grow(1.0).role(Role::List).label(LANES[lane]).child(rest);
    column()
        .class("lane")
        .child(heading.padding(12).font_weight(600))
        .child(scroll_view(cards).grow(1.0))
}

/// The board, with a few cards to start from.
pub fn kanban(ui: &mut Ui) -> View<Panel> {
    let (sheet, errors) = Stylesheet::parse(STYLES);
    errors.into_iter().for_each(cloisonne::log_error);
    ui.set_stylesheet(sheet);

    let titles: [&[&str]; 3] =
        [&["Write the guide", "Fix the login", "Draw an icon"], &["Test the beta"], &[]];
    let lanes = titles.map(|lane| lane.iter().map(|title| Card::new(ui, title)).collect());
    let board = Board {
        lanes: ui.signal(lanes),
        current: ui.signal(None),
        filter: ui.signal(String::new()),
        toasts: Toasts::new(ui),
    };

    let palette = ui.signal(false);
    let add = Command::new("New card", move |ui| board.add(ui)).keys(Shortcut::command('n'));
    let delete = Command::new("Delete card", move |ui| board.delete(ui))
        .keys(Shortcut::command('d'))
        .enabled(move |ui| board.current.get(ui).is_some());
    let filter = Command::new("Filter cards", |ui| {
        if let Some(field) = ui.find("filter") {
            ui.focus(field);
        }
    })
    .keys(Shortcut::command('f'));
    let search = Command::new("All commands", move |ui| palette.set(ui, true))
        .keys(Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, 'p'));
    let cards = CommandMenu::new("Cards").group([add, delete]).group([filter]);
    let commands = Vec::from_iter(cards.commands());

    let field = text_input().id("filter").label("Filter").placeholder("Filter").value(board.filter);
    column()
        .child(menu_bar([cards.clone(), CommandMenu::new("View").group([search])]))
        .child(
            row()
                .align_items(Align::Center)
                .padding_end(12)
                .child(tool_bar(cards).grow(1.0))
                .child(field),
        )
        .child(row().class("lanes").children((0..LANES.len()).map(|lane| lane_view(board, lane))))
        .child(command_palette(palette, move |_| commands.clone()))
        .child(board.toasts.view())
}

fn main() -> Result<(), cloisonne::Error> {
    cloisonne::run(WindowOptions::new("Kanban").size(900.0, 600.0), kanban)
}
