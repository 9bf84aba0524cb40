//! A row of menus along the top of a window.

use super::{RULES, command_menu};
use cloisonne_core::style::{Position, State, Style, Styled};
use cloisonne_core::{AccessCx, Action, Axis, Command, CommandMenu, Cx, Event, EventType, Key};
use cloisonne_core::{Modifiers, Role, Shortcut, Ui, View, Widget, WidgetId, system};

use cloisonne_widgets::authoring::MenuStart;
use cloisonne_widgets::authoring::OwnId;
use cloisonne_widgets::authoring::mnemonic_label;
use cloisonne_widgets::authoring::{MenuBuilder, OpenMenu};
use cloisonne_widgets::authoring::{item_for, rove};

/// The widget of [`menu_bar`].
#[derive(Debug)]
pub struct MenuBar {
    /// Whether the system shows the menus in its own bar.
    is_the_systems: bool,
}

/// Shows menus of commands, and binds those commands' keys throughout the window.
///
/// F10 opens the first menu, and Alt with its mnemonic any. A menu leaves the focus with the widget
/// that has it, for its commands to act on. On macOS the menus go to the system's bar, and this
/// takes no room.
pub fn menu_bar(menus: impl IntoIterator<Item = CommandMenu>) -> View<MenuBar> {
    let menus = Vec::from_iter(menus);
    let bar = View::new(MenuBar { is_the_systems: false })
        .one_tab_stop()
        .default_stylesheet(RULES)
        .window_commands(menus.iter().flat_map(CommandMenu::commands));
    bar.on_mount(|ui, bar| {
        let is_the_systems = ui.signal(false);
        system::offer_menu_bar(ui, bar.id(), menus.clone(), move |ui, outcome| {
            if outcome.is_ok() {
                is_the_systems.set(ui, true);
                ui.update(bar, MenuBar::give_way);
            }
        });
        ui.watch(
            move |ui| if is_the_systems.get(ui) { Vec::new() } else { titles(ui, &menus) },
            move |ui, titles| {
                ui.children(bar).into_iter().for_each(|old| ui.remove(old));
                for view in titles {
                    let title = ui.append(bar, view);
                    ui.set_focus_on_press(title, false);
                }
            },
        );
    })
}

impl MenuBar {
    /// Collapses the bar to zero size. Hiding it would disable its commands' shortcuts.
    fn give_way(&mut self, cx: &mut Cx<'_>) {
        self.is_the_systems = true;
        let empty = Style::new().position(Position::Absolute).size(0, 0).padding(0).border_width(0);
        let id = cx.id();
        cx.ui().merge_style(id, &empty.min_height(0));
        cx.request_access();
    }
}

fn titles(ui: &Ui, menus: &[CommandMenu]) -> Vec<View<Title>> {
    let mut taken = Vec::from_iter(menus.iter().filter_map(CommandMenu::letter).map(Key::from));
    let titles = menus.iter().enumerate().map(|(index, menu)| {
        let (text, own) = (menu.title(ui), OwnId::default());
        let is_free =
            |letter: &char| letter.is_alphanumeric() && !taken.contains(&Key::from(*letter));
        let letter = menu.letter().or_else(|| text.chars().find(is_free));
        taken.extend(letter.map(Key::from));
        let caption = mnemonic_label(&text, letter);
        let view =
            own.of(View::new(Title { menu: menu.clone(), text, open_menu: OpenMenu::default() }));
        let open = Command::new("", move |ui| {
            own.get().into_iter().for_each(|id| turn_to(ui, id, MenuStart::First))
        });
        let keys = letter.map(|letter| Shortcut::new(Modifiers::ALT, letter));
        let keys = keys.into_iter().chain((index == 0).then_some(Key::Function(10).into()));
        view.clickable().child(caption).window_commands([keys.fold(open, Command::keys)])
    });
    titles.collect()
}

fn siblings(ui: &Ui, title: WidgetId) -> Vec<WidgetId> {
    ui.parent(title).map_or(Vec::new(), |bar| ui.children(bar))
}

/// Opens a title's menu in place of any other, once the running widgets have returned.
fn turn_to(ui: &mut Ui, title: WidgetId, start: MenuStart) {
    ui.defer(move |ui| {
        let all = siblings(ui, title);
        let others =
            all.iter().filter(|&&other| other != title).filter_map(|&other| ui.handle(other));
        for other in Vec::from_iter(others) {
            ui.update(other, |other: &mut Title, cx| other.open_menu.close(cx));
        }
        if all.iter().any(|&other| ui.has_state(other, State::Focus)) {
            ui.focus(title);
        }
        let Some(title) = ui.handle(title) else { return };
        ui.update(title, |own: &mut Title, cx| match own.open_menu.is_open() {
            true => own.open_menu.begin(cx, start),
            false => {
                let (menu, text) = (own.menu.clone(), own.text.clone());
                let build = MenuBuilder::new(move |ui| {
                    let mut view = command_menu(ui, &menu).label(&text);
                    view.widget_mut().set_in_bar(true);
                    view
                });
                own.open_menu.drop_down(cx, |place| place.borrow_focus().gap(0.0), start, build);
            }
        });
    });
}

impl Widget for MenuBar {
    fn name(&self) -> &'static str {
        "menu-bar"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    /// Handles the arrow keys, including those that an open menu leaves unhandled.
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, Event::Key(_)) = (cx.id(), event) else { return };
        let titles = cx.ui().children(id);
        match item_for(cx, event, &titles, State::Open, &[Axis::Horizontal]) {
            Some(next) => {
                turn_to(cx.ui(), titles[next], MenuStart::First);
                cx.handled();
            }
            None => _ = rove(cx, event, &titles, &[Axis::Horizontal]),
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        if !self.is_the_systems {
            cx.role(Role::MenuBar);
            cx.orientation(Axis::Horizontal);
        }
    }
}

struct Title {
    menu: CommandMenu,
    text: String,
    open_menu: OpenMenu,
}

impl Widget for Title {
    fn name(&self) -> &'static str {
        "menu-title"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, ui) = (cx.id(), cx.ui());
        let is_bar_open =
            || siblings(ui, id).into_iter().any(|title| ui.has_state(title, State::Open));
        let start = match event {
            Event::Click if self.open_menu.is_open() => return self.open_menu.close(cx),
            Event::Click | Event::Action(Action::Expand) => MenuStart::Natural,
            Event::PointerEnter if !self.open_menu.is_open() && is_bar_open() => MenuStart::Natural,
            Event::Key(press) if press.key == Key::Down => MenuStart::First,
            Event::Key(press) if press.key == Key::Up => MenuStart::Last,
            _ => return self.open_menu.event(cx, event),
        };
        turn_to(cx.ui(), id, start);
        cx.handled();
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::MenuItem);
        cx.label(&self.text);
        cx.has_popup(Role::Menu);
        cx.expanded(self.open_menu.is_open());
    }
}
