#pragma once

#include "lockscope/connections/Connection.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace lockscope::ui {

/// A password, and where a saved connection gets it next time.
class PasswordField : public QWidget {
    Q_OBJECT

public:
    explicit PasswordField(const char* name);

    void reset(const QByteArray& password, connections::PasswordSource source);
    void setPassword(const QByteArray& password);
    [[nodiscard]] QByteArray password() const;
    [[nodiscard]] connections::PasswordSource source() const;

Q_SIGNALS:
    void changed();

private:
    void followPassword();

    QLineEdit* m_password;
    QComboBox* m_source;
    /// Until it is, there is a password if one is typed.
    bool m_sourceIsChosen = false;
};

} // namespace lockscope::ui
