use std::rc::Rc;

use cloisonne_core::style::{Display, Styled};
use cloisonne_core::{
    AnyView, Closed, Command, Event, Panel, Popup, Role, Signal, Ui, View, panel,
};
use rustc_hash::FxHashMap;

use super::suggestions::Suggestions;
use cloisonne_widgets::authoring::{Part, part, translated_label};
use cloisonne_widgets::controls::{TextInput, TextInputView, label, text_input};

/// A field that finds a command by some letters of its name, and runs it. It shows while `open` is
/// true, and lists those of `commands` that are enabled, as they change. Put it anywhere in the
/// window: it takes no room.
///
/// The command runs once the palette has closed and the focus is back where it was.
#[track_caller]
pub fn command_palette(
    open: Signal<bool>,
    commands: impl Fn(&Ui) -> Vec<Command> + 'static,
) -> View<Panel> {
    let commands = Rc::new(commands);
    // The popup lasts as long as this child.
    let owner = move |ui: &mut Ui| {
        let commands = commands.clone();
        let frame = frame(ui, move |ui| entries(ui, commands(ui))).on_event(|cx, event| {
            if let Event::PointerDown(_) = event {
                cx.handled();
            }
        });
        let backdrop =
            translated_label(part("command-palette").role(Role::Dialog), "Commands").child(frame);
        let backdrop = backdrop.on(move |ui, Closed| open.set(ui, false)).on_event(|cx, event| {
            if let (id, Event::PointerDown(_)) = (cx.id(), event) {
                cx.ui().close_popup(id);
            }
        });
        let place = Popup::cover().borrow_focus().keep_tab();
        panel().on_mount(move |ui, owner| _ = ui.open_popup(owner, place, backdrop))
    };
    panel()
        .display(Display::None)
        .default_stylesheet(super::RULES)
        .child_if(move |ui| open.get(ui), owner)
}

/// A command in the list. An app may make its commands anew each time, so they are known by name.
#[derive(Clone)]
struct Entry {
    command: Command,
    name: String,
    /// How many commands before it have the same name.
    namesakes: usize,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.namesakes) == (&other.name, other.namesakes)
    }
}

fn entries(ui: &Ui, commands: Vec<Command>) -> Vec<(Entry, String)> {
    let (mut entries, mut seen) = (Vec::new(), FxHashMap::<String, usize>::default());
    for command in commands {
        let name = command.name(ui);
        let count = seen.entry(name.clone()).or_default();
        let namesakes = std::mem::replace(count, *count + 1);
        if command.is_enabled(ui) {
            entries.push((Entry { command, name: name.clone(), namesakes }, name));
        }
    }
    entries
}

fn frame(ui: &mut Ui, entries: impl Fn(&Ui) -> Vec<(Entry, String)> + 'static) -> View<Part> {
    let (suggestions, query) = (Suggestions::new(ui), ui.signal(String::new()));
    let mut last_query = String::new();
    ui.watch(
        move |ui| (query.get(ui), entries(ui)),
        move |ui, (query, entries)| {
            let steered_to = suggestions.steered_to(ui).filter(|_| query == last_query);
            suggestions.show(ui, &query, entries, steered_to);
            last_query = query;
        },
    );
    part("frame").on_mount(move |ui, frame| {
        // The command runs after the palette has closed, so it may open the palette again.
        let run = move |ui: &mut Ui, Entry { command, .. }| {
            ui.close_popup(frame);
            ui.defer(move |ui| command.run(ui));
        };
        let hint = ui.translate("Type a command");
        let field =
            (text_input().label(&hint).placeholder(hint).set(TextInput::set_suggested, None))
                .autofocus()
                .on_change(move |ui, text| query.set(ui, text.clone()))
                .on_submit(move |ui, _| {
                    if let Some(entry) = suggestions.choice(ui) {
                        run(ui, entry);
                    }
                })
                .on_event(move |cx, event| {
                    if matches!(event, Event::Key(press) if suggestions.steer(cx.ui(), press.key)) {
                        cx.handled();
                    }
                });
        let field = ui.append(frame, field);
        let decorate = |Entry { command, .. }: &Entry| {
            let keys = command.shortcut().map(|keys| part("hint").child(label(keys.to_string())));
            [Some(part("indicator").child(command.build_icon())), keys]
                .map(|own| own.map(AnyView::from))
        };
        let list = suggestions.view(field, TextInput::set_suggested, decorate, run);
        ui.append(frame, translated_label(list, "Commands"));
    })
}
