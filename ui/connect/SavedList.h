#pragma once

#include "lockscope/connections/Connection.h"

#include <QListWidget>

namespace lockscope::ui {

/// The saved connections, under a row that stands for a new one.
class SavedList : public QListWidget {
    Q_OBJECT

public:
    SavedList();

    /// Reads the file again and selects a label, or else the first row, without emitting chosen().
    [[nodiscard]] Result<> reload(const QString& selected);
    /// As it is saved. Nothing on the first row.
    [[nodiscard]] std::optional<connections::Connection> current() const;

Q_SIGNALS:
    void chosen();

private:
    QList<connections::Connection> m_saved;
};

} // namespace lockscope::ui
