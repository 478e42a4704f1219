#pragma once

#include "lockscope/report/Export.h"
#include "ui/widgets/FileChoice.h"

#include <QDir>
#include <QObject>

class QAction;
class QMenu;

namespace lockscope::ui {

class BackgroundWork;
class MessageBar;
class ResultView;

/// Opens saved results into a view, and saves and exports the one that it shows, all in the background.
class ResultFiles : public QObject {
    Q_OBJECT

public:
    /// It belongs to the view. How each went is told to `messages`.
    ResultFiles(ResultView& view, BackgroundWork& background, MessageBar& messages);

    void open(const QString& path);
    [[nodiscard]] QList<QAction*> menuActions() const;

Q_SIGNALS:
    /// Only of those that can be opened again.
    void fileUsed(const QString& path);

private:
    QAction* addFormat(const char* name, const QString& text, const FileKind& kind, report::ResultFormat format);
    /// `save` is called on another thread. `record` is the title of the one that it saves whole.
    void askToSave(const FileKind& kind, const std::function<Result<>(const QString&)>& save,
                   const QString& record = {});
    void askToSaveComparison();
    void askToSavePicture();
    void showActions();

    ResultView& m_view;
    BackgroundWork& m_background;
    MessageBar& m_messages;
    /// Where the last file was.
    QDir m_folder;
    QMenu* m_menu;
    QAction* m_open;
    QAction* m_comparison = nullptr;
    QAction* m_picture = nullptr;
};

} // namespace lockscope::ui
