#pragma once

#include "lockscope/base/async/WorkerThread.h"

#include <QPointer>

namespace lockscope::ui {

/// Does what waits for the disk on a thread of its own, in the order asked. Its destructor sees that work to the end.
class Errands : public QObject {
public:
    /// Hands what `work` yields to `then`, on the thread that made this, unless `asker` is gone by then.
    template <typename Work, typename Then>
    void run(QObject* asker, const Work& work, const Then& then)
    {
        m_thread.post([this, asker = QPointer(asker), work, then] {
            auto answer = [asker, then, result = work()] {
                if (asker)
                    then(result);
            };
            QMetaObject::invokeMethod(this, std::move(answer), Qt::QueuedConnection);
        });
    }

private:
    WorkerThread m_thread{QStringLiteral("errands")};
};

} // namespace lockscope::ui
