#include "ui/widgets/MessageBar.h"

#include "ui/widgets/Badge.h"
#include "ui/widgets/Controls.h"

#include <QPushButton>

namespace lockscope::ui {

namespace {

const char* iconOfTone(Tone tone)
{
    switch (tone) {
    case Tone::Good:
        return "check";
    case Tone::Warning:
        return "warning";
    case Tone::Danger:
        return "error";
    default:
        return "info";
    }
}

} // namespace

MessageBar::MessageBar(Closing closing)
    : m_icon(new IconView(theme::iconSize + 2))
    , m_text(makeParagraph())
    , m_remedyButton(named("remedy", new QPushButton))
{
    setProperty("look", "bar");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_remedyButton->setAutoDefault(false);

    auto* row = makeLayout<QHBoxLayout>(this, theme::gap);
    row->addWidget(m_icon);
    row->addWidget(m_text, 1);
    row->addWidget(m_remedyButton);
    if (closing == Closing::ByUser) {
        auto* dismiss = makeIconButton("close", tr("Dismiss"));
        connect(dismiss, &QToolButton::clicked, this, &MessageBar::clear);
        row->addWidget(dismiss);
    }

    // A copy, since a remedy usually replaces the message that offered it.
    connect(m_remedyButton, &QPushButton::clicked, this, [this] { Remedy(m_remedy).perform(); });
    hide();
}

void MessageBar::say(Tone tone, const QString& text, Remedy remedy)
{
    m_remedy = std::move(remedy);
    setTone(this, tone);
    m_icon->setIcon(theme::icon(iconOfTone(tone), tone));
    m_text->setText(text);
    m_remedyButton->setText(withoutMnemonic(m_remedy.label));
    m_remedyButton->setVisible(!m_remedy.label.isEmpty());
    show();
}

void MessageBar::clear()
{
    m_text->clear();
    hide();
}

QString MessageBar::text() const
{
    return m_text->text();
}

} // namespace lockscope::ui
