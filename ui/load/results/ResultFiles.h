#pragma once

#include "lockscope/report/Export.h"
#include "ui/load/FileChoice.h"

#include <QDir>
#include <QObject>

class QAction;
class QMenu;

namespace lockscope::ui {

class ResultView;

/// Opens saved results into a view, and saves and exports the one that it shows.
class ResultFiles : public QObject {
    Q_OBJECT

public:
    /// It belongs to the view.
    explicit ResultFiles(ResultView& view);

    [[nodiscard]] Result<> open(const QString& path);
    [[nodiscard]] QList<QAction*> menuActions() const;

Q_SIGNALS:
    void failed(const lockscope::Error& error);
    void succeeded();

private:
    QAction* addFormat(const char* name, const QString& text, const FileKind& kind, report::Format format);
    void askToSave(const FileKind& kind, const std::function<Result<>(const QString&)>& save);
    void askToSavePicture();
    void conclude(const Result<>& done, const QString& path);
    void showActions();

    ResultView& m_view;
    /// Where the last file was.
    QDir m_folder;
    QMenu* m_menu;
    QAction* m_open;
    QAction* m_picture = nullptr;
};

} // namespace lockscope::ui
