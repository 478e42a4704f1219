#include "ui/connect/ProfileDialog.h"

#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>

namespace lockscope::ui {

ProfileDialog::ProfileDialog(const QStringList& profiles, QWidget* parent)
    : QDialog(parent)
    , m_profiles(named("springProfile", new QComboBox))
{
    setWindowTitle(tr("Spring profile – lockscope"));
    m_profiles->addItems(profiles);
    m_profiles->setAccessibleName(tr("Spring profile"));

    auto* buttons = new QDialogButtonBox;
    setTone(named("useProfile", buttons->addButton(tr("Use this profile"), QDialogButtonBox::AcceptRole)),
            Tone::Accent);
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = makeLayout<QVBoxLayout>(this, 3 * theme::gap, 2 * theme::gap);
    column->addWidget(makeLabel(tr("Which Spring profile?"), TextStyle::Heading));
    column->addWidget(
        makeLabel(tr("The file has several, and each may name another server."), TextStyle::Body, Tone::Muted));
    column->addWidget(m_profiles);
    column->addWidget(buttons);
    column->setSizeConstraint(QLayout::SetFixedSize);
}

QString ProfileDialog::profile() const
{
    return m_profiles->currentText();
}

} // namespace lockscope::ui
