#include "ui/connect/PasswordField.h"

#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QLineEdit>

namespace lockscope::ui {

using connections::PasswordSource;

PasswordField::PasswordField(const char* name)
    : m_password(named(name, new QLineEdit))
    , m_source(new QComboBox)
{
    m_password->setEchoMode(QLineEdit::Password);
    m_source->setObjectName(m_password->objectName() + "Source");
    m_source->setAccessibleName(tr("Where the password comes from next time"));
    m_source->setToolTip(plainToolTip(m_source->accessibleName()));
    // In the order of the enumeration.
    m_source->addItems({tr("None"), tr("Keep in keychain"), tr("Ask each time")});

    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(m_password, 1);
    row->addWidget(m_source);
    setFocusProxy(m_password);

    connect(m_password, &QLineEdit::textChanged, this, &PasswordField::followPassword);
    connect(m_source, &QComboBox::activated, this, [this] { m_sourceIsChosen = source() != PasswordSource::None; });
    connect(m_source, &QComboBox::currentIndexChanged, this, [this] {
        m_password->setPlaceholderText(source() == PasswordSource::Keychain ? tr("In the keychain") : QString());
        Q_EMIT changed();
    });
}

void PasswordField::reset(const QByteArray& password, PasswordSource source)
{
    m_sourceIsChosen = source != PasswordSource::None;
    m_source->setCurrentIndex(static_cast<int>(source));
    setPassword(password);
    followPassword();
}

void PasswordField::setPassword(const QByteArray& password)
{
    m_password->setText(QString::fromUtf8(password));
}

QByteArray PasswordField::password() const
{
    return m_password->text().toUtf8();
}

PasswordSource PasswordField::source() const
{
    return static_cast<PasswordSource>(m_source->currentIndex());
}

void PasswordField::followPassword()
{
    if (!m_sourceIsChosen)
        m_source->setCurrentIndex(static_cast<int>(password().isEmpty() ? PasswordSource::None : PasswordSource::Ask));
    Q_EMIT changed();
}

} // namespace lockscope::ui
