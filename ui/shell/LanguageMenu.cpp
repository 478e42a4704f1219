#include "ui/shell/LanguageMenu.h"

#include "ui/shell/WindowSettings.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"

#include <QActionGroup>
#include <QPushButton>

namespace lockscope::ui {

namespace {

class ReopenDialog : public ConfirmDialog {
public:
    explicit ReopenDialog(QWidget* window)
        : ConfirmDialog(LanguageMenu::tr("Reopen the window in that language?"), LanguageMenu::tr("Reopen"), window)
    {
        addNote(makeParagraph(LanguageMenu::tr(
            "It starts afresh: a load test stops, and results and scenarios that you have not saved are lost. "
            "Otherwise the language changes at the next start.")));
        cancelButton()->setText(LanguageMenu::tr("Later"));
        setTone(confirmButton(), Tone::Accent);
    }
};

} // namespace

LanguageMenu::LanguageMenu(WindowSettings& settings, QWidget* window)
    : QMenu(tr("Lan&guage"), window)
    , m_settings(settings)
    , m_spoken(resolved(savedLanguage(settings)))
{
    setEnabled(settings.usable().has_value());
    auto* group = new QActionGroup(this);
    // Each language is named in itself, for a user who cannot read the present one.
    for (const auto& [language, title] : {std::pair(Language::System, tr("&System")),
                                          {Language::English, QStringLiteral("&English")},
                                          {Language::Chinese, tr("%1 (&model-translated)").arg(u"简体中文")}}) {
        auto* action = addAction(title, this, [this, chosen = language] { choose(chosen); });
        action->setObjectName("language-" + nameOf(language, languageNames));
        action->setCheckable(true);
        action->setChecked(language == savedLanguage(settings));
        group->addAction(action);
    }
}

void LanguageMenu::choose(Language language)
{
    m_settings.setValue("language", nameOf(language, languageNames));
    if (resolved(language) == m_spoken)
        return;
    auto* dialog = new ReopenDialog(parentWidget());
    connect(dialog, &QDialog::accepted, this, [] { QCoreApplication::exit(reopeningStatus); });
    dialog->open();
}

} // namespace lockscope::ui
