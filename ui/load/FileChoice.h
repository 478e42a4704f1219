#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace lockscope::ui {

struct FileKind {
    /// Such as `Scenarios`.
    QString name;
    /// With no dot.
    QString suffix;
};

/// These return at once. `use` is called with the path, unless the user cancels.
void chooseFileToOpen(QWidget* parent, const QString& title, const FileKind& kind, const QString& start,
                      const std::function<void(const QString&)>& use);
void chooseFileToSave(QWidget* parent, const QString& title, const FileKind& kind, const QString& suggestion,
                      const std::function<void(const QString&)>& use);

} // namespace lockscope::ui
