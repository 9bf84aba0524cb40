//! A kanban board. Drag a card, or pick it up with Ctrl+M. Double-click its title to rename it.

use cloisonne::Cx;
use cloisonne::prelude::*;

const LANES: [&str; 3] = ["To do", "Doing", "Done"];
const PEOPLE: [&str; 4] = ["Ada", "Grace", "Linus", "Margaret"];

const STYLES: &str = "
    .lanes { flex: 1; min-height: 0; gap: 12px; padding: 12px }
    .lane { flex: 1; min-width: 0; background: var(--hover); border-radius: var(--radius-large) }
    .cards { flex-grow: 1; gap: 8px; padding: 4px 8px 8px }
    .cards:drop-target { background: var(--accent-soft) }
    .card { gap: 4px; padding: 8px 12px; background: var(--surface);
            border: 1px solid var(--border); border-radius: var(--radius) }
    .card:selected { border-color: var(--accent) }
    .card:dragged { opacity: 0.5 }
    .card[drop=top] { box-shadow: 0 -3px var(--accent) }
    .card[drop=bottom] { box-shadow: 0 3px var(--accent) }
    .summary { flex: 1; color: var(--text-muted); font-size: var(--font-size-small) }";

/// Handles to a card's fields, which also serve as its key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Card {
    title: Signal<String>,
    assignee: Signal<Option<&'static str>>,
    due: Signal<Option<Date>>,
    notes: Signal<String>,
}

impl Card {
    fn new(ui: &mut Ui, title: &str) -> Self {
        Self {
            title: ui.signal(title.to_owned()),
            assignee: ui.signal(None),
            due: ui.signal(None),
            notes: ui.signal(String::new()),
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
    /// The card that is to take the focus.
    wanted: Signal<Option<Card>>,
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
        self.wanted.set(ui, Some(card));
    }

    /// `index` is among the cards that the filter shows.
    fn drop_card(self, ui: &mut Ui, card: Card, lane: usize, index: usize) {
        self.take(ui, card);
        let next = self.shown(ui, lane).get(index).and_then(|&next| self.place_of(ui, next));
        self.put(ui, card, lane, next.map_or(usize::MAX, |(_, index)| index));
    }

    fn add(self, ui: &mut Ui) {
        let card = Card::new(ui, "Untitled");
        self.filter.set(ui, String::new());
        self.put(ui, card, 0, 0);
    }

    fn delete(self, ui: &mut Ui) {
        let Some(card) = self.current.get(ui) else { return };
        let Some((lane, index)) = self.take(ui, card) else { return };
        let (shown, after) = (self.shown(ui, lane), &self.lanes.read(ui)[lane][index..]);
        let neighbour = after.iter().find(|next| shown.contains(next)).or(shown.last());
        self.wanted.set(ui, neighbour.copied());
        self.current.set(ui, None);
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
    let follow = move |_: &mut Panel, cx: &mut Cx<'_>, is_wanted: bool| {
        if is_wanted {
            cx.focus();
            board.wanted.set(cx.ui(), None);
        }
    };
    column()
        .class("card")
        .role(Role::ListItem)
        .bind_label(move |ui| card.title.get(ui))
        .state_if(State::Selected, move |ui| board.current.get(ui) == Some(card))
        .bind(follow, move |ui| board.wanted.get(ui) == Some(card))
        .on(move |ui, FocusEntered| board.current.set(ui, Some(card)))
        .draggable(move |_| Drag::new(card))
        .child(title)
        .child(footer)
}

fn lane_view(board: Board, lane: usize) -> View<Panel> {
    let heading = text(move |ui| format!("{} ({})", LANES[lane], board.shown(ui, lane).len()));
    let take = move |ui: &mut Ui, &card: &Card, index| board.drop_card(ui, card, lane, index);
    let cards = (column().class("cards").role(Role::List).label(LANES[lane]))
        .keyed(move |ui| board.shown(ui, lane), move |ui, &card| card_view(ui, board, card))
        .drop_target(DropTarget::among(Axis::Vertical, take));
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
        wanted: ui.signal(None),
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
