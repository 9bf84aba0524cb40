use std::rc::Rc;

use cloisonne_core::style::{Display, Styled};
use cloisonne_core::{
    AnyView, Closed, Command, Event, Panel, Popup, Role, Signal, Ui, View, panel,
};

use super::super::part::{Part, named, part};
use super::super::{TextInput, TextInputView, label, text_input};
use super::matching::matches;
use super::suggestions::Suggestions;

/// A field that finds a command by some letters of its name, and runs it. It shows while `open` is
/// true, and lists those of `commands` that were enabled when it opened. Put it anywhere in the
/// window: it takes no room.
///
/// The command runs once the focus is back where it was.
#[track_caller]
pub fn command_palette(
    open: Signal<bool>,
    commands: impl Fn(&Ui) -> Vec<Command> + 'static,
) -> View<Panel> {
    // The popup lasts as long as this child.
    let owner = move |ui: &mut Ui| {
        let enabled = commands(ui).into_iter().filter(|command| command.is_enabled(ui)).collect();
        let frame = frame(ui, enabled).on_event(|cx, event| {
            if let Event::PointerDown(_) = event {
                cx.handled();
            }
        });
        let backdrop = named(part("command-palette").role(Role::Dialog), "Commands").child(frame);
        let backdrop = backdrop.on(move |ui, Closed| open.set(ui, false)).on_event(|cx, event| {
            if let (id, Event::PointerDown(_)) = (cx.id(), event) {
                cx.ui().close_popup(id);
            }
        });
        let place = Popup::cover().borrow_focus().keep_tab();
        panel().on_mount(move |ui, owner| _ = ui.open_popup(owner, place, backdrop))
    };
    panel().display(Display::None).child_if(move |ui| open.get(ui), owner)
}

fn frame(ui: &mut Ui, commands: Rc<[Command]>) -> View<Part> {
    let (suggestions, searched) = (Suggestions::new(ui), commands.clone());
    let search = move |ui: &mut Ui, query: &String| {
        let found = matches(query, searched.iter().map(|command| command.name(ui)));
        suggestions.show(ui, found, 0);
    };
    search(ui, &String::new());
    part("frame").on_mount(move |ui, frame| {
        let shown = commands.clone();
        let run = move |ui: &mut Ui, index: usize| {
            ui.close_popup(frame);
            commands[index].run(ui);
        };
        let (submit, hint) = (run.clone(), ui.translate("Type a command"));
        let field =
            (text_input().label(&hint).placeholder(hint).set(TextInput::set_suggested, None))
                .autofocus()
                .on_change(search)
                .on_submit(move |ui, _| {
                    suggestions.choice(ui).into_iter().for_each(|index| submit(ui, index))
                })
                .on_event(move |cx, event| {
                    if matches!(event, Event::Key(press) if suggestions.steer(cx.ui(), press.key)) {
                        cx.handled();
                    }
                });
        let field = ui.append(frame, field);
        let decorate = move |index: usize| {
            let keys =
                shown[index].shortcut().map(|keys| part("hint").child(label(keys.to_string())));
            [Some(part("indicator").child(shown[index].build_icon())), keys]
                .map(|own| own.map(AnyView::from))
        };
        ui.append(frame, named(suggestions.view(field, decorate, run), "Commands"));
    })
}
