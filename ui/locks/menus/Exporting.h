#pragma once

#include "lockscope/inspect/export/Export.h"

namespace lockscope::ui {

class BackgroundWork;
class MessageBar;

/// A view as it was at one moment.
struct Exportable {
    /// For the file: `locks`.
    QString name;
    /// It is called on another thread.
    std::function<Result<QByteArray>(inspect::ExportFormat)> contents;
};

/// Asks for a CSV or JSON file, writes it in the background, and tells `messages` how that went. The view is taken
/// once the file is chosen: kept from the start, it would be a second copy of every lock.
void askToExport(const std::function<Exportable()>& view, BackgroundWork& background, MessageBar& messages);

} // namespace lockscope::ui
