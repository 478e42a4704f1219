#include "ui/locks/dialogs/StackDialog.h"

#include "lockscope/trace/ThreadDump.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FileChoice.h"
#include "ui/widgets/MessageBar.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lockscope::ui {

StackDialog::StackDialog(Session& session, const inspect::Holder& holder, QWidget* parent)
    : ConfirmDialog(tr("What is the holder doing?"), tr("Paste a dump"), parent)
    , m_session(session)
    , m_thread(holder.thread())
    , m_stack(named("stack", makeTextBox(tr("The holder’s stack"), 14)))
    , m_message(named("stackMessage", new MessageBar))
{
    markHarmless();
    const auto host = session.clientNames().hosts().value(holder.client()).label();
    addFact(tr("Host"), host.isEmpty() ? tr("Not known yet. Find host tells.") : host);
    addFact(tr("Thread"), '#' + QString::fromLatin1(m_thread), TextStyle::Code);
    addNote(makeParagraph(tr("Run “jstack PID” there, and paste or open what it prints. A dump does not say whose it "
                             "is, so make sure of the process."),
                          Tone::Muted));
    addNote(m_message);
    addNote(m_stack);
    m_stack->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_stack->setMinimumWidth(theme::widthOfDigits(100));
    m_stack->hide();
    confirmButton()->setShortcut(QKeySequence::Paste);
    cancelButton()->setText(tr("Close"));

    auto* open = addButton(tr("&Open a dump…"));
    connect(open, &QPushButton::clicked, this, [this] {
        chooseFileToOpen(this, tr("Open a Thread Dump"), {tr("Thread dumps"), {"txt", "log", "tdump"}}, {},
                         std::bind_front(&StackDialog::openDump, this));
    });
}

void StackDialog::accept()
{
    showStackFrom([text = QGuiApplication::clipboard()->text()] { return text; });
}

void StackDialog::openDump(const QString& path)
{
    showStackFrom([path] { return trace::readThreadDump(path); });
}

void StackDialog::showStackFrom(const std::function<Result<QString>()>& dump)
{
    const auto find = [dump, thread = m_thread] {
        return dump().and_then([&](const QString& text) { return trace::stackOf(text, thread); });
    };
    m_session.background().run(this, find, [this](const Result<trace::ThreadStack>& stack) {
        m_stack->setVisible(stack.has_value());
        m_message->clear();
        if (!stack)
            return m_message->say(Tone::Warning, stack.error().message);
        showText(m_stack, stack->lines.join(u'\n'));
        if (!stack->reading.isEmpty())
            m_message->say(Tone::Accent, stack->reading);
    });
}

} // namespace lockscope::ui
