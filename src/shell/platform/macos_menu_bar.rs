//! The menu bar of macOS: the usual menu of an app, and after it the app's own.

use std::cell::RefCell;
use std::error::Error;

use muda::accelerator::{Key as Typed, KeyAccelerator, Modifiers as Held, NamedKey};
use muda::{IsMenuItem, Menu, PredefinedMenuItem as Standard, Submenu};

use super::menu_events::{Route, literal};
use crate::driver::{self, MenuBarRequest, SystemMenuItem};
use crate::{Key, Modifiers, Poster, Shortcut, Ui};

type Outcome<T> = Result<T, Box<dyn Error>>;

thread_local! {
    /// The process's one menu bar, which belongs to the main thread.
    static BAR: RefCell<Option<Menu>> = const { RefCell::new(None) };
}

/// Installs the app menu. Its Quit asks the windows' close vetoes, whereas winit's ends the
/// process.
pub(super) fn start(app: Poster) -> Outcome<()> {
    let route = Route::new("app", move |_| _ = app.post(Ui::quit));
    let program = std::env::current_exe()?;
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    let quit = route.item(0, &format!("Quit {name}"), true);
    quit.set_key_accelerator(accelerator(Shortcut::command('q')))?;
    let own = Submenu::with_items(
        literal(&name),
        true,
        &[
            &Standard::about(None, None),
            &Standard::separator(),
            &Standard::services(None),
            &Standard::separator(),
            &Standard::hide(None),
            &Standard::hide_others(None),
            &Standard::show_all(None),
            &Standard::separator(),
            &quit,
        ],
    )?;
    let bar = Menu::with_items(&[&own])?;
    bar.init_for_nsapp();
    BAR.set(Some(bar));
    Ok(())
}

/// Replaces the menus after the app menu. This fails if the app runs its own event loop, and so
/// owns the menu bar.
pub(super) fn set(MenuBarRequest { menus, choose }: MenuBarRequest) -> Outcome<()> {
    let bar = BAR.with_borrow(Clone::clone).ok_or("the event loop is the app's own")?;
    let route = Route::new("bar", move |index| choose(index));
    while bar.remove_at(1).is_some() {}
    menus.iter().try_for_each(|menu| Ok(bar.append(&*item(menu, &route)?)?))
}

fn item(wanted: &SystemMenuItem, route: &Route) -> Outcome<Box<dyn IsMenuItem>> {
    Ok(match *wanted {
        SystemMenuItem::Command { index, ref name, keys, enabled, checked: Some(checked) } => {
            let item = route.check_item(index, name, enabled, checked);
            item.set_key_accelerator(keys.and_then(accelerator))?;
            Box::new(item)
        }
        SystemMenuItem::Command { index, ref name, keys, enabled, checked: None } => {
            let item = route.item(index, name, enabled);
            item.set_key_accelerator(keys.and_then(accelerator))?;
            Box::new(item)
        }
        SystemMenuItem::Menu(ref title, ref items) => {
            let menu = Submenu::new(literal(title), true);
            items.iter().try_for_each(|inner| Outcome::Ok(menu.append(&*item(inner, route)?)?))?;
            Box::new(menu)
        }
        SystemMenuItem::Separator => Box::new(Standard::separator()),
    })
}

/// macOS takes a menu's accelerators before any widget sees them. So only Command with a character
/// or Enter becomes an accelerator, and the toolkit binds other shortcuts itself.
fn accelerator(keys: Shortcut) -> Option<KeyAccelerator> {
    let (modifiers, key) = driver::keys_of(keys);
    let key = match key {
        _ if !modifiers.contains(Modifiers::META) => return None,
        Key::Char(typed) => Typed::Character(typed.into()),
        Key::Enter => Typed::Named(NamedKey::Enter),
        _ => return None,
    };
    let others = [
        (Modifiers::SHIFT, Held::SHIFT),
        (Modifiers::CONTROL, Held::CONTROL),
        (Modifiers::ALT, Held::ALT),
    ];
    let held = others.into_iter().filter(|pair| modifiers.contains(pair.0));
    Some(KeyAccelerator::new(held.fold(Held::META, |all, pair| all | pair.1), key))
}
