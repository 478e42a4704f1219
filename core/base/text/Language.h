#pragma once

#include <QCoreApplication>
#include <QString>

namespace lockscope {

/// While one lives, tr() yields English on its thread. Scripts read what is stored or exported, so that must not follow
/// the window's language. Never keep one across a `co_await`.
class InEnglish {
public:
    InEnglish() { ++depth(); }
    ~InEnglish() { --depth(); }
    Q_DISABLE_COPY_MOVE(InEnglish)

    /// For as long as the calling thread runs.
    static void fromNowOn() { ++depth(); }
    [[nodiscard]] static bool isInForce() { return depth() > 0; }

private:
    static int& depth()
    {
        thread_local int count = 0;
        return count;
    }
};

/// For text from a file in `resources`, whose name or folder is the context. A user's own text is left as it is.
[[nodiscard]] inline QString translated(const char* context, const QString& text)
{
    return QCoreApplication::translate(context, text.toUtf8().constData());
}

} // namespace lockscope
