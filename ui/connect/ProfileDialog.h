#pragma once

#include <QDialog>

class QComboBox;

namespace lockscope::ui {

/// Asks which Spring profile of a file to read.
class ProfileDialog : public QDialog {
    Q_OBJECT

public:
    ProfileDialog(const QStringList& profiles, QWidget* parent);

    [[nodiscard]] QString profile() const;

private:
    QComboBox* m_profiles;
};

} // namespace lockscope::ui
