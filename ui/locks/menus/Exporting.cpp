#include "ui/locks/menus/Exporting.h"

#include "lockscope/base/Files.h"
#include "ui/session/BackgroundWork.h"
#include "ui/widgets/FileChoice.h"
#include "ui/widgets/MessageBar.h"

#include <QDateTime>

namespace lockscope::ui {

void askToExport(const std::function<Exportable()>& view, BackgroundWork& background, MessageBar& messages)
{
    const QList<FileKind> kinds = {{Tr::tr("CSV, for spreadsheets"), {"csv"}}, {Tr::tr("JSON"), {"json"}}};
    const auto name = view().name + QDateTime::currentDateTime().toString(u"-yyyy-MM-dd-HHmmss");
    chooseFileToSave(
        messages.window(), Tr::tr("Export"), kinds, name, [view, &background, &messages](const QString& path) {
            const auto format =
                path.endsWith(u".json", Qt::CaseInsensitive) ? inspect::ExportFormat::Json : inspect::ExportFormat::Csv;
            const auto write = [contents = view().contents, format, path] {
                return contents(format).and_then([&path](const QByteArray& bytes) { return replaceFile(path, bytes); });
            };
            background.run(&messages, write, [&messages, path](const Result<>& written) {
                messages.say(written ? Tone::Good : Tone::Danger,
                             written ? Tr::tr("Exported to %1").arg(path) : written.error().message);
            });
        });
}

} // namespace lockscope::ui
