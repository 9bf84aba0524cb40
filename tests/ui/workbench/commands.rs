use std::cell::RefCell;
use std::rc::Rc;

use cloisonne::driver::{self, Answer, MenuBarRequest, Services, SystemMenuItem};
use cloisonne::host::{FontSource, Host};

use super::*;

#[derive(Clone, Copy)]
struct App {
    ran: Signal<Vec<&'static str>>,
    can_save: Signal<bool>,
    asking: Signal<bool>,
    palette: Signal<bool>,
    text: Signal<String>,
}

fn view(ui: &mut Ui) -> (App, View<Panel>) {
    let [can_save, wraps, asking, palette] = [true, false, false, false].map(|on| ui.signal(on));
    let app =
        App { ran: ui.signal(vec![]), can_save, asking, palette, text: ui.signal("hello".into()) };
    let command = |name| Command::new(name, move |ui| app.ran.write(ui).push(name));
    let save = command("Save").keys(Shortcut::command('s')).enabled(move |ui| can_save.get(ui));
    let wrap = Command::new("Wrap lines", move |ui| *wraps.write(ui) ^= true)
        .checked(move |ui| wraps.get(ui));
    use EditAction::*;
    let menus = [
        (CommandMenu::new("File").group([&save, &command("Save all & close")]))
            .submenu(CommandMenu::new("Recent").group([command("a.txt")]))
            .group([command("Exit").mnemonic('x').keys(Shortcut::command('q')).app_wide()]),
        CommandMenu::new("Edit").group([Undo, Cut, Copy, Paste, SelectAll].map(Command::edit)),
        CommandMenu::new("Format").group([&wrap]),
    ];
    let all = Vec::from_iter(menus.iter().flat_map(CommandMenu::commands));
    let view = column()
        .child(menu_bar(menus))
        .child(tool_bar(CommandMenu::new("Tools").group([save, wrap]).group([Command::edit(Cut)])))
        .child(text_input().label("Text").value(app.text).autofocus())
        .child(command_palette(palette, move |_| all.clone()))
        .child(dialog(asking, "Sure?", |_| text_input().label("Why").initial_text("because")));
    (app, view)
}

fn open_menus(app: &Harness) -> Vec<String> {
    app.labels(Role::Menu)
}

fn is_enabled(app: &Harness, role: Role, name: &str) -> bool {
    !app.describe(app.find(role, name)).disabled
}

#[test]
fn one_command_is_shared_by_its_keys_its_menu_its_button_and_the_palette() {
    let (mut app, state) = start(view);
    app.press(Shortcut::command('s'));
    click(&mut app, Role::Button, "Save");
    click(&mut app, Role::MenuItem, "File");
    assert_eq!(
        app.describe(app.find(Role::MenuItem, "Save")).description,
        Some(Shortcut::command('s').to_string())
    );
    click(&mut app, Role::MenuItem, "Save");
    app.edit(|ui| state.palette.set(ui, true));
    app.type_text("save\n");
    assert_eq!((state.ran.get(app.ui()), focus(&app)), (vec!["Save"; 4], "Text".into()));

    app.edit(|ui| state.can_save.set(ui, false));
    app.press(Shortcut::command('s'));
    assert!(!is_enabled(&app, Role::Button, "Save"));
    app.edit(|ui| state.palette.set(ui, true));
    app.type_text("save");
    assert_eq!(app.labels(Role::ListBoxOption), ["Save all & close"]);
    app.press(Key::Escape);
    assert_eq!((state.ran.read(app.ui()).len(), state.palette.get(app.ui())), (4, false));

    click(&mut app, Role::Button, "Wrap lines");
    click(&mut app, Role::MenuItem, "Format");
    for role in [Role::Button, Role::MenuItemCheckBox] {
        assert_eq!(app.describe(app.find(role, "Wrap lines")).checked, Some(true));
    }
}

#[test]
fn the_keys_of_a_disabled_command_go_on_to_an_outer_one() {
    let (mut app, (on, ran)) = start(|ui| {
        let (on, ran) = (ui.signal(true), ui.signal(String::new()));
        let inner = Command::new("", move |ui| ran.write(ui).push('i'))
            .keys(Key::Delete)
            .enabled(move |ui| on.get(ui));
        let button = button("x").autofocus().commands([inner]);
        ((on, ran), row().child(button).shortcut(Key::Delete, move |ui| ran.write(ui).push('o')))
    });
    app.press(Key::Delete);
    app.edit(|ui| on.set(ui, false));
    app.press(Key::Delete);
    assert_eq!(ran.get(app.ui()), "io");
}

#[test]
fn edit_commands_go_to_the_focus_and_follow_what_it_offers() {
    let (mut app, state) = start(view);
    assert!(!is_enabled(&app, Role::Button, "Cut"));
    click(&mut app, Role::MenuItem, "Edit");
    let enabled =
        ["Undo", "Cut", "Paste", "Select all"].map(|name| is_enabled(&app, Role::MenuItem, name));
    assert_eq!(enabled, [false, false, true, true]);
    click(&mut app, Role::MenuItem, "Select all");
    click(&mut app, Role::Button, "Cut");
    assert_eq!((state.text.get(app.ui()), clipboard(&mut app)), ("".into(), "hello".into()));
    app.edit(|ui| state.palette.set(ui, true));
    app.type_text("undo\n");
    assert_eq!((state.text.get(app.ui()), focus(&app)), ("hello".into(), "Text".into()));
    // From another menu of the bar, the field still has its say.
    app.press(Key::Function(10));
    app.press(Key::Right);
    assert!(is_enabled(&app, Role::MenuItem, "Cut"));
    app.press(Key::Escape);
    app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
    assert!(!app.ui().can_perform(EditAction::Paste));
}

#[test]
fn only_app_wide_commands_work_under_a_dialog_or_in_another_window() {
    let (mut app, state) = start(view);
    let press_both = |app: &mut Harness| {
        ['s', 'q'].into_iter().for_each(|key| app.press(Shortcut::command(key)))
    };
    app.edit(|ui| state.asking.set(ui, true));
    press_both(&mut app);
    app.press(Key::Function(10));
    app.edit(|ui| ui.perform(EditAction::SelectAll));
    app.edit(|ui| ui.perform(EditAction::Copy));
    assert_eq!((clipboard(&mut app), open_menus(&app)), ("because".into(), vec![]));
    let other = app.edit(|ui| ui.open_window("Other", |_, _| button("x")));
    app.switch_to(other);
    press_both(&mut app);
    assert_eq!(state.ran.get(app.ui()), ["Exit", "Exit"]);
}

#[test]
fn arrows_hover_and_mnemonics_move_between_menus() {
    let (mut app, state) = start(view);
    app.press(Key::Function(10));
    assert_eq!((open_menus(&app), focus(&app)), (vec!["File".into()], "Save".into()));
    app.press(Key::Left);
    assert_eq!(open_menus(&app), ["Format"]);
    press_all(&mut app, &[Key::Right, Key::Down, Key::Down, Key::Right]);
    assert_eq!((open_menus(&app).len(), focus(&app)), (2, "a.txt".into()));
    app.press(Key::Right);
    assert_eq!(open_menus(&app), ["Edit"]);
    app.hover(app.find(Role::MenuItem, "File"));
    assert_eq!(open_menus(&app), ["File"]);
    // File has the F, so Format has its next letter.
    app.press(Shortcut::new(Modifiers::ALT, 'o'));
    assert_eq!(open_menus(&app), ["Format"]);
    app.press(Shortcut::new(Modifiers::ALT, 'f'));
    app.type_text("x");
    assert_eq!(
        (state.ran.get(app.ui()), open_menus(&app), focus(&app)),
        (vec!["Exit"], vec![], "Text".into())
    );
    app.hover(app.find(Role::MenuItem, "Edit"));
    assert_eq!(open_menus(&app), [""; 0]);
}

#[test]
fn each_bar_is_one_stop_for_tab_and_mirrors() {
    let (mut app, state) = start(|ui| {
        let (state, view) = view(ui);
        (state, view.direction(Direction::Rtl))
    });
    let back = Shortcut::new(Modifiers::SHIFT, Key::Tab);
    app.edit(|ui| state.can_save.set(ui, false));
    app.press(back);
    assert_eq!(focus(&app), "Wrap lines");
    app.press(back);
    app.press(Key::Left);
    assert_eq!(focus(&app), "Edit");
    press_all(&mut app, &[Key::Down, Key::Left, Key::Escape]);
    assert_eq!(app.focused(), Some(app.find(Role::MenuItem, "Format")));
}

#[test]
fn the_palette_ranks_initials_and_runs_above_scattered_letters_and_builds_few_rows() {
    let (mut app, ran) = start(|ui| {
        let ran = ui.signal(String::new());
        let names =
            ["Focus a panel", "Open folder", "Toggle offline mode", "Go to file"].map(String::from);
        let names =
            Vec::from_iter(names.into_iter().chain((0..10_000).map(|n| format!("Item {n}"))));
        let command = move |name: &String| {
            let own = name.clone();
            Command::new(name, move |ui| ran.set(ui, own.clone()))
        };
        (
            ran,
            row().child(command_palette(ui.signal(true), move |_| {
                names.iter().map(command).collect()
            })),
        )
    });
    assert!(app.ui().census().widgets < 150);
    app.type_text("OF");
    assert_eq!(
        app.labels(Role::ListBoxOption),
        ["Open folder", "Toggle offline mode", "Go to file"]
    );
    app.press(Shortcut::command('a'));
    app.press(Key::Backspace);
    press_all(&mut app, &[Key::Up, Key::Enter]);
    assert_eq!(ran.get(app.ui()), "Item 9999");
}

#[derive(Default)]
struct SystemBar(RefCell<Option<MenuBarRequest>>);

impl Services for SystemBar {
    fn set_menu_bar(&self, request: MenuBarRequest) -> Answer<()> {
        self.0.replace(Some(request));
        Box::pin(async { Ok(()) })
    }
}

#[test]
fn a_system_with_a_menu_bar_gets_the_menus_and_their_changes() {
    let (mut made, system) = (None, Rc::new(SystemBar::default()));
    let mut host = Host::new(FontSource::BuiltIn, "Test", |ui| {
        let (state, view) = view(ui);
        made = Some(state);
        view
    });
    let (state, window) = (made.unwrap(), host.ui().main_window());
    driver::set_services(host.ui_mut(), system.clone());
    let turn = |host: &mut Host| {
        host.advance(Duration::ZERO);
        host.frame(window);
        system.0.borrow().clone().unwrap()
    };
    let save = |enabled| SystemMenuItem::Command {
        index: 0,
        name: "Save".into(),
        keys: Some(Shortcut::command('s')),
        enabled,
        checked: None,
    };
    let first = |request: &MenuBarRequest| match &request.menus[0] {
        SystemMenuItem::Menu(title, items) if title == "File" => items[0].clone(),
        other => panic!("{other:?}"),
    };
    let request = turn(&mut host);
    assert_eq!(first(&request), save(true));
    let bar = host.ui().children(host.ui().children(host.ui().root(window).unwrap())[0])[0];
    assert_eq!(host.ui().bounds(bar).unwrap().height(), 0.0);
    (request.choose)(2);
    turn(&mut host);
    state.can_save.set(host.ui_mut(), false);
    state.asking.set(host.ui_mut(), true);
    assert_eq!(first(&turn(&mut host)), save(false));
    [2, 3].into_iter().for_each(|index| (request.choose)(index));
    turn(&mut host);
    assert_eq!(state.ran.get(host.ui()), ["a.txt", "Exit"]);
}

#[test]
fn a_button_shows_an_icon_in_place_of_the_name_that_it_keeps_for_screen_readers() {
    let (mut app, ran) = start(|ui| {
        let ran = ui.signal(false);
        let save = Command::new("Save", move |ui| ran.set(ui, true)).icon(|| label("[disk]"));
        (ran, row().child(command_button(save)))
    });
    assert_eq!(app.labels(Role::Label), ["[disk]"]);
    app.click(app.find(Role::Button, "Save"));
    assert!(ran.get(app.ui()));
}
