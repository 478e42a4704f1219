#pragma once

#include <QMenu>

namespace lockscope::ui {

class WindowSettings;

/// A menu of the scenarios and results that were last opened or saved. Presentation mode hides it.
class RecentFiles : public QMenu {
    Q_OBJECT

public:
    RecentFiles(WindowSettings& settings, QWidget* parent);

    void add(const QString& path);

Q_SIGNALS:
    void chosen(const QString& path);

private:
    [[nodiscard]] QStringList paths() const;
    void setPaths(const QStringList& paths);
    void fill();

    WindowSettings& m_settings;
};

} // namespace lockscope::ui
