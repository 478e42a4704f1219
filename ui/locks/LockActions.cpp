#include "ui/locks/LockActions.h"

#include "ui/widgets/Controls.h"

#include <QAction>

namespace lockscope::ui {

bool isStranded(const inspect::TrackedLock& lock)
{
    return lock.verdict == inspect::Verdict::Free && lock.state().hasWaiters();
}

LockActions::LockActions(QObject* parent)
{
    constexpr auto both = Qt::CTRL | Qt::SHIFT;
    const auto add = [&](const char* name, const char* icon, const QString& menuText, const QString& buttonText,
                         const QKeySequence& keys = {}) {
        return menu.emplace_back(makeAction(name, icon, menuText, buttonText, keys, parent));
    };
    const auto separate = [&] { menu.emplace_back(new QAction(parent))->setSeparator(true); };

    release = add("releaseLock", "unlocked", Tr::tr("&Release Lock…"), Tr::tr("Release…"), both | Qt::Key_X);
    removeWaiter =
        add("removeFromQueue", "remove", Tr::tr("Remove &Waiter…"), Tr::tr("Remove waiter…"), both | Qt::Key_Y);
    wakeWaiters = add("wakeWaiters", "waiters", Tr::tr("Wa&ke Waiters…"), Tr::tr("Wake waiters…"), both | Qt::Key_W);
    returnPermit =
        add("returnPermit", "add", Tr::tr("&Give a Permit Back…"), Tr::tr("Give a permit back…"), both | Qt::Key_B);
    releaseClient = add("releaseClient", "unlocked", Tr::tr("Release &All of the Client's Locks…"),
                        Tr::tr("Release all…"), both | Qt::Key_K);
    separate();
    nameClient = add("nameClient", "tag", Tr::tr("Give the Client a &Nickname…"), Tr::tr("Give the client a nickname"),
                     Qt::Key_F2);
    treatAsLocks = add("treatAsLocks", "add", Tr::tr("&Treat Keys as Locks…"), {}, Qt::CTRL | Qt::Key_T);
    separate();
    copyName = add("copyName", "copy", Tr::tr("Copy Na&me"), Tr::tr("Copy the name"), both | Qt::Key_N);
    copyOwner = add("copyOwner", "copy", Tr::tr("Copy &Owner"), Tr::tr("Copy the owner"), both | Qt::Key_H);
    copyNote = add("copyNote", "log", Tr::tr("Copy as &Incident Note"), Tr::tr("Copy as a Markdown incident note"),
                   both | Qt::Key_C);
}

} // namespace lockscope::ui
