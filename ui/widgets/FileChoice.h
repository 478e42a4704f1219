#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace lockscope::ui {

struct FileKind {
    /// Such as `Scenarios`.
    QString name;
    /// With no dot. The first is added to a name that is saved with none.
    QStringList suffixes;
};

/// These return at once. `use` is called with the path once the dialog has closed, unless the user cancels.
void chooseFileToOpen(QWidget* parent, const QString& title, const FileKind& kind, const QString& start,
                      const std::function<void(const QString&)>& use);
void chooseFileToSave(QWidget* parent, const QString& title, const QList<FileKind>& kinds, const QString& suggestion,
                      const std::function<void(const QString&)>& use);

} // namespace lockscope::ui
