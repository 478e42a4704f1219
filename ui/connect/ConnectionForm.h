#pragma once

#include "lockscope/connections/Passwords.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLineEdit;

namespace lockscope::ui {

class PasswordField;

/// A field for everything that the command line can say about a connection.
class ConnectionForm : public QWidget {
    Q_OBJECT

public:
    ConnectionForm();

    void setConnection(const connections::Connection& connection);
    /// Replaces what an application's configuration can say, and keeps the label, the tunnel and the PEM files.
    void setServer(const redis::Server& server);
    /// It has no field, and is kept from an import or a saved connection.
    void setHasNameMapper(bool hasOne) { m_hasNameMapper = hasOne; }
    void clearUrl();
    [[nodiscard]] Result<connections::Connection> connection();

    void focusUrl();
    void focusLabel();
    void focusPassword(connections::Secret secret);

Q_SIGNALS:
    void changed();

private:
    void layOut();
    [[nodiscard]] QLineEdit* makeField(const char* name, const QString& hint) const;
    QLineEdit* makeFileField(const char* name, const QString& hint);
    void addField(int column, const QString& title, QWidget* field, int span = 1);
    void addRule();

    void showUrl(redis::Server server);
    /// Moves them to their own fields, where the password is hidden.
    void takeCredentialsFromUrl();
    void enableFields();
    void switchTls(bool isOn);
    [[nodiscard]] QList<QLineEdit*> tlsFields() const { return {m_caFile, m_serverName, m_certificate, m_key, m_pin}; }

    QGridLayout* m_grid;
    QLineEdit* m_url;
    QLineEdit* m_user;
    PasswordField* m_password;
    QLineEdit* m_passwordCommand;
    QLineEdit* m_sentinelUser;
    PasswordField* m_sentinelPassword;
    QCheckBox* m_tls;
    QLineEdit* m_caFile;
    QLineEdit* m_serverName;
    QLineEdit* m_certificate;
    QLineEdit* m_key;
    QLineEdit* m_pin;
    QLineEdit* m_addressMap;
    QLineEdit* m_sshHost;
    QLineEdit* m_socks;
    QLineEdit* m_label;
    QComboBox* m_colour;
    QCheckBox* m_locked;
    QHash<QWidget*, QWidget*> m_titles;
    bool m_hasNameMapper = false;
};

} // namespace lockscope::ui
