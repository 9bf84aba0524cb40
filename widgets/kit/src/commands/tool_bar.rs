//! Buttons for commands.

use super::{RULES, command_menu};
use cloisonne_core::{AccessCx, Axis, Command, CommandMenu, Cx, Event, EventType, MenuEntry};
use cloisonne_core::{Role, Ui, View, Widget, WidgetId};

use cloisonne_widgets::authoring::rove;
use cloisonne_widgets::controls::{
    Button, OverlayView, Separator, button, menu_button, separator, text,
};

/// A [`button`] that runs a command and follows its states. It shows the icon, or
/// without one the name, and has a tooltip with the keys. A click leaves the focus where it is.
pub fn command_button(command: impl Into<Command>) -> View<Button> {
    let command = command.into();
    let [caption, name, tip, enabled, checked] = [&command; 5].map(Command::clone);
    let icon = command.build_icon();
    let has_icon = icon.is_some();
    button(icon.unwrap_or_else(|| text(move |ui| caption.name(ui)).any()))
        .default_stylesheet(RULES)
        .bind_label(move |ui| name.name(ui))
        .class("command")
        .class_if("icon-only", move |_| has_icon)
        .bind_tooltip(move |ui| match (tip.shortcut(), has_icon) {
            (Some(keys), _) => format!("{} ({keys})", tip.name(ui)),
            (None, true) => tip.name(ui),
            (None, false) => String::new(),
        })
        .disabled(move |ui| !enabled.is_enabled(ui))
        .bind(Button::set_toggled, move |ui| checked.is_checked(ui))
        .on_mount(|ui, button| ui.set_focus_on_press(button, false))
        .on_click(move |ui| command.run(ui))
}

/// The widget of [`tool_bar`].
#[derive(Debug)]
#[non_exhaustive]
pub struct ToolBar;

/// A row of [buttons](command_button) for a menu's commands, which is one stop for Tab. A submenu
/// becomes a menu button. The menu's title names it to screen readers.
pub fn tool_bar(commands: CommandMenu) -> View<ToolBar> {
    let buttons = commands.entries().iter().map(|entry| match entry {
        MenuEntry::Command(command) => command_button(command).class("ghost").any(),
        MenuEntry::Submenu(menu) => {
            let [title, menu] = [menu; 2].map(CommandMenu::clone);
            let title = text(move |ui| title.title(ui));
            menu_button(title, move |ui| command_menu(ui, &menu)).class("ghost").any()
        }
        _ => separator().any(),
    });
    let bar = View::new(ToolBar).default_stylesheet(RULES).one_tab_stop().children(buttons);
    bar.bind_label(move |ui| commands.title(ui))
}

fn buttons_of(ui: &Ui, bar: WidgetId) -> Vec<WidgetId> {
    ui.children(bar).into_iter().filter(|&id| ui.handle::<Separator>(id).is_none()).collect()
}

impl Widget for ToolBar {
    fn name(&self) -> &'static str {
        "tool-bar"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if let (id, Event::Key(_)) = (cx.id(), event) {
            let buttons = buttons_of(cx.ui(), id);
            rove(cx, event, &buttons, &[Axis::Horizontal]);
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Toolbar);
        cx.orientation(Axis::Horizontal);
    }
}
