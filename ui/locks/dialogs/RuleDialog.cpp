#include "ui/locks/dialogs/RuleDialog.h"

#include "lockscope/inspect/discovery/RulePreview.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lockscope::ui {

RuleDialog::RuleDialog(Session& session, const inspect::NewRule& suggestion, QWidget* parent)
    : ConfirmDialog(suggestion.isHeldLong ? tr("Are these locks held long by design?")
                                          : tr("Treat these keys as locks?"),
                    {}, parent)
    , m_session(session)
    , m_glob(named("glob", new QLineEdit(suggestion.glob)))
    , m_meaning(named("meaning", new QComboBox))
    , m_matches(named("matches", makeTextBox(tr("What the rule matches"), 7)))
    , m_problem(named("problem", new MessageBar))
    , m_preview(session.background())
{
    markHarmless();
    addField(tr("&Names"), m_glob);
    addField(tr("&They are"), m_meaning);
    addNote(m_matches);
    addNote(makeParagraph(
        suggestion.isHeldLong
            ? tr("A long hold or a long wait, as in leader election, then makes none of them stuck, on any server. A "
                 "dead holder still does.")
            : tr("Strings that you call locks are listed, checked and released like any other lock, on every "
                 "server. Redisson's locks need no rule."),
        Tone::Muted));
    addFact(tr("Saved in"), inspect::RuleTable::userPath(), TextStyle::Code);
    addNote(m_problem);
    if (suggestion.isHeldLong) {
        m_meaning->addItem(tr("Locks that are held long by design"), "heldLong");
    } else {
        m_meaning->addItem(tr("Locks, whose value is the owner"), "locks");
        m_meaning->addItem(tr("Not locks: never list them"), "ignored");
    }
    setTextStyle(m_glob, TextStyle::Code);
    m_glob->setPlaceholderText(QStringLiteral("job:*"));
    m_glob->setFocus();

    connect(m_glob, &QLineEdit::textChanged, this, &RuleDialog::showRule);
    connect(m_meaning, &QComboBox::currentIndexChanged, this, &RuleDialog::showRule);
    m_typingPause.setSingleShot(true);
    m_typingPause.callOnTimeout(this, &RuleDialog::preview);
    showRule();
}

inspect::NewRule RuleDialog::rule() const
{
    return {.glob = m_glob->text().trimmed(),
            .ignores = m_meaning->currentData() == "ignored",
            .isHeldLong = m_meaning->currentData() == "heldLong"};
}

void RuleDialog::showRule()
{
    const auto glob = rule().glob;
    const auto names = glob.isEmpty() ? tr("them") : fontMetrics().elidedText(glob, Qt::ElideMiddle, 20 * theme::gap);
    const auto verb = rule().ignores ? tr("Never list %1") : tr("Treat %1 as locks");
    confirmButton()->setText((rule().isHeldLong ? tr("Mark %1") : verb).arg(withoutMnemonic(names)));
    confirmButton()->setEnabled(!glob.isEmpty());
    m_problem->clear();

    m_preview.cancel();
    m_matches->setVisible(m_session.server() && !rule().isHeldLong);
    showText(m_matches, glob.isEmpty() ? tr("What it matches is shown here.") : tr("Looking for what it matches…"));
    m_typingPause.start(300ms);
}

void RuleDialog::preview()
{
    const auto server = m_session.server();
    const auto glob = rule().glob;
    if (!server || glob.isEmpty() || rule().isHeldLong)
        return;
    m_preview.start(inspect::previewRule(m_preview.scheduler(), *server, glob, m_preview.stopToken()),
                    [this](const Result<inspect::RulePreview>& matches) {
                        showText(m_matches, matches ? matches->describe().join(u'\n') : matches.error().message);
                    });
}

void RuleDialog::accept()
{
    setWaiting(true);
    m_session.background().run(
        this, [rule = rule()] { return inspect::addRule(rule); },
        [this, rule = rule()](const Result<inspect::RuleTable>& formats) {
            setWaiting(false);
            if (!formats)
                return m_problem->say(Tone::Danger, formats.error().message);
            m_session.setFormats(*formats);
            Q_EMIT added(rule);
            ConfirmDialog::accept();
        });
}

} // namespace lockscope::ui
