#include "lockscope/inspect/model/Glob.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/redis/Command.h"

namespace lockscope::inspect {

namespace {

/// Takes the rest of a `[…]` off the glob. One that is not closed runs to the end.
bool takeSet(QByteArrayView& glob, char byte)
{
    const bool isNegated = glob.startsWith('^');
    glob = glob.sliced(isNegated ? 1 : 0);
    bool isMember = false;
    while (!glob.isEmpty() && glob[0] != ']') {
        qsizetype used = 1;
        if (glob[0] == '\\' && glob.size() >= 2) {
            used = 2;
            isMember = isMember || byte == glob[1];
        } else if (glob.size() >= 3 && glob[1] == '-') {
            used = 3;
            isMember = isMember || (byte >= std::min(glob[0], glob[2]) && byte <= std::max(glob[0], glob[2]));
        } else {
            isMember = isMember || byte == glob[0];
        }
        glob = glob.sliced(used);
    }
    glob = glob.sliced(glob.isEmpty() ? 0 : 1);
    return isMember != isNegated;
}

/// Takes off the glob what stands for one byte, and says whether that matches.
bool takeElement(QByteArrayView& glob, char byte)
{
    const bool isEscaped = glob[0] == '\\' && glob.size() >= 2;
    const char element = glob[isEscaped ? 1 : 0];
    glob = glob.sliced(isEscaped ? 2 : 1);
    if (!isEscaped && element == '[')
        return takeSet(glob, byte);
    return element == byte || (!isEscaped && element == '?');
}

} // namespace

bool matchesGlob(QByteArrayView name, QByteArrayView glob)
{
    // Only the last star is ever tried again, so no glob takes exponential time.
    std::optional<QByteArrayView> afterStar;
    QByteArrayView nameAtStar;
    while (!name.isEmpty()) {
        if (glob.startsWith('*')) {
            afterStar = glob = glob.sliced(1);
            nameAtStar = name;
        } else if (!glob.isEmpty() && takeElement(glob, name[0])) {
            name = name.sliced(1);
        } else if (afterStar) {
            glob = *afterStar;
            name = nameAtStar = nameAtStar.sliced(1);
        } else {
            return false;
        }
    }
    return glob.count('*') == glob.size();
}

QByteArray globFromText(QByteArrayView text)
{
    constexpr qsizetype byteSpelling = 4;
    QByteArray glob;
    while (!text.isEmpty()) {
        if (text.startsWith("\\x") && text.size() >= byteSpelling) {
            if (const auto byte = unescaped(text.first(byteSpelling))) {
                glob += redis::literalPattern(*byte);
                text = text.sliced(byteSpelling);
                continue;
            }
        }
        const qsizetype used = text[0] == '\\' && text.size() >= 2 ? 2 : 1;
        glob.append(text.first(used));
        text = text.sliced(used);
    }
    return glob;
}

LiteralStart literalStartOf(QByteArrayView glob)
{
    QByteArray text;
    qsizetype index = 0;
    for (; index < glob.size() && !QByteArrayView("*?[").contains(glob[index]); ++index) {
        index += glob[index] == '\\' && index + 1 < glob.size() ? 1 : 0;
        text += glob[index];
    }
    return {text, index == glob.size()};
}

} // namespace lockscope::inspect
