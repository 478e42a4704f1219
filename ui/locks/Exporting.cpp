#include "ui/locks/Exporting.h"

#include "lockscope/base/Files.h"
#include "ui/session/Errands.h"
#include "ui/widgets/MessageBar.h"

#include <QFileDialog>

namespace lockscope::ui {

void askToExport(const std::function<Exportable()>& view, Errands& errands, MessageBar& messages)
{
    const QStringList filters = {Tr::tr("CSV, for spreadsheets (*.csv)"), Tr::tr("JSON (*.json)")};
    auto* dialog = new QFileDialog(messages.window(), Tr::tr("Export"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix("csv");
    dialog->selectFile(view().name + QDateTime::currentDateTime().toString(u"-yyyy-MM-dd-HHmmss"));

    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, filters](const QString& filter) {
        dialog->setDefaultSuffix(filter == filters.first() ? "csv" : "json");
    });
    QObject::connect(dialog, &QFileDialog::fileSelected, &messages, [view, &errands, &messages](const QString& path) {
        const auto format =
            path.endsWith(u".json", Qt::CaseInsensitive) ? inspect::ExportFormat::Json : inspect::ExportFormat::Csv;
        const auto write = [contents = view().contents, format, path] {
            return contents(format).and_then([&path](const QByteArray& bytes) { return replaceFile(path, bytes); });
        };
        errands.run(&messages, write, [&messages, path](const Result<>& written) {
            messages.say(written ? Tone::Good : Tone::Danger,
                         written ? Tr::tr("Exported to %1").arg(path) : written.error().message);
        });
    });
    dialog->open();
}

} // namespace lockscope::ui
