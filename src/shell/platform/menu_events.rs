//! Routes the choices in native menus, which all come to one handler for the process.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

#[cfg(target_os = "macos")]
pub(in crate::shell) use muda as menu;
#[cfg(not(target_os = "macos"))]
pub(in crate::shell) use tray_icon::menu;

type Choose = Arc<dyn Fn(usize) + Send + Sync>;

static MENUS: Mutex<BTreeMap<&str, Choose>> = Mutex::new(BTreeMap::new());

/// Has `choose` called for the items of the menu called `name`, and gives the ids to make them with.
pub(in crate::shell) fn route(
    name: &'static str,
    choose: impl Fn(usize) + Send + Sync + 'static,
) -> impl Fn(usize) -> String {
    let menus = || MENUS.lock().unwrap_or_else(PoisonError::into_inner);
    menus().insert(name, Arc::new(choose));
    menu::MenuEvent::set_event_handler(Some(Arc::new(move |event: menu::MenuEvent| {
        if let Some((name, index)) = event.id.0.split_once(' ')
            && let (Some(choose), Ok(index)) = (menus().get(name), index.parse())
        {
            choose(index);
        }
    })));
    move |index| format!("{name} {index}")
}

/// Text in which no `&` marks a mnemonic.
pub(in crate::shell) fn literal(text: &str) -> String {
    text.replace('&', "&&")
}
