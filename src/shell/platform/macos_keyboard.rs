//! Asks the keyboard layout what a key types. winit names a dead key by its unshifted character, and
//! takes one that needs Option for a plain letter.

use std::ffi::{c_ulong, c_void};
use std::ptr::NonNull;

use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSEventModifierFlags as Flags, NSEventType};
use objc2_core_foundation::{CFData, CFRetained, CFString, CFType};
use winit::event::KeyEvent;
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;

/// `kUCKeyActionDown`.
const KEY_DOWN: u16 = 0;

/// Carbon's bit for each modifier that chooses a character, as `UCKeyTranslate` takes it.
const LEVELS: [(Flags, u32); 3] = [(Flags::Shift, 2), (Flags::CapsLock, 4), (Flags::Option, 8)];

#[expect(unsafe_code, reason = "the objc2 crates do not declare these functions of Carbon")]
#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: &'static CFString;

    fn TISCopyCurrentKeyboardLayoutInputSource() -> Option<NonNull<CFType>>;
    fn TISGetInputSourceProperty(source: &CFType, key: &CFString) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key_code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: &mut u32,
        capacity: c_ulong,
        length: &mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

pub(super) fn translate(press: &KeyEvent, dead_key_state: &mut u32) -> Option<String> {
    // winit gives one name to two keys of an ISO keyboard, so the code is taken from AppKit's event.
    let event = NSApplication::sharedApplication(MainThreadMarker::new()?).currentEvent()?;
    if event.r#type() != NSEventType::KeyDown
        || PhysicalKey::from_scancode(event.keyCode().into()) != press.physical_key
    {
        return None;
    }
    let held = LEVELS.iter().filter(|(flag, _)| event.modifierFlags().contains(*flag));
    let modifiers = held.map(|(_, bit)| bit).sum();
    let (mut text, mut length) = ([0; 16], 0);
    #[expect(
        unsafe_code,
        reason = "this is the main thread, the source that owns the layout is held until the call \
                  returns, and the call writes no more than the capacity that it is told"
    )]
    let status = unsafe {
        let source = CFRetained::from_raw(TISCopyCurrentKeyboardLayoutInputSource()?);
        let layout = TISGetInputSourceProperty(&source, kTISPropertyUnicodeKeyLayoutData);
        UCKeyTranslate(
            layout.cast::<CFData>().as_ref()?.byte_ptr(),
            event.keyCode(),
            KEY_DOWN,
            modifiers,
            LMGetKbdType().into(),
            0,
            dead_key_state,
            text.len() as c_ulong,
            &mut length,
            text.as_mut_ptr(),
        )
    };
    String::from_utf16(text.get(..length as usize)?).ok().filter(|_| status == 0)
}
