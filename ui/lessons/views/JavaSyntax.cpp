#include "ui/lessons/views/JavaSyntax.h"

#include <QRegularExpression>

namespace lockscope::ui {

QList<JavaToken> javaTokensOf(const QString& line)
{
    // The groups are numbered as JavaToken::Kind is.
    static const QRegularExpression coloured(QStringLiteral(
        R"re(\b(boolean|break|catch|class|continue|do|else|final|finally|for|if|int|long|new|return|static)re"
        R"re(|synchronized|this|throw|throws|try|var|void|while)\b)re"
        R"re(|("(?:[^"\\]|\\.)*"|\b(?:\d[\d_]*L?|true|false|null)\b))re"
        R"re(|(\b[a-z]\w*(?=\()))re"
        R"re(|(//.*|/\*.*?\*/))re"));

    QList<JavaToken> tokens;
    qsizetype done = 0;
    const auto take = [&](JavaToken::Kind kind, qsizetype end) {
        if (end > done)
            tokens << JavaToken{kind, line.mid(done, end - done)};
        done = end;
    };
    for (const auto& match : coloured.globalMatch(line)) {
        take(JavaToken::Kind::Plain, match.capturedStart());
        take(static_cast<JavaToken::Kind>(match.lastCapturedIndex()), match.capturedEnd());
    }
    take(JavaToken::Kind::Plain, line.size());
    return tokens;
}

} // namespace lockscope::ui
