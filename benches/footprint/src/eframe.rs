use eframe::egui::RichText;

fn main() -> eframe::Result {
    let mut count = 0;
    eframe::run_ui_native("Counter", Default::default(), move |ui, _| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(count.to_string()).size(32.0));
            count += u32::from(ui.button("Count").clicked());
        });
    })
}
