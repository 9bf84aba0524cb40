use iced::widget::{Row, button, row, text};

fn view(count: &u32) -> Row<'_, ()> {
    row![text(count).size(32), button("Count").on_press(())].spacing(16)
}

fn main() -> iced::Result {
    iced::run(|count: &mut u32, ()| *count += 1, view)
}
