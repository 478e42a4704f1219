#pragma once

#include <QMenu>

namespace lockscope::ui {

class Settings;

/// A menu of the scenarios and results that were last opened or saved. Presentation mode hides it.
class RecentFiles : public QMenu {
    Q_OBJECT

public:
    RecentFiles(Settings& settings, QWidget* parent);

    void add(const QString& path);

Q_SIGNALS:
    void chosen(const QString& path);

private:
    [[nodiscard]] QStringList paths() const;
    void setPaths(const QStringList& paths);
    void fill();

    Settings& m_settings;
};

} // namespace lockscope::ui
