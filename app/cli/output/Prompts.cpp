#include "cli/output/Prompts.h"

#include <cstdio>

namespace lockscope::cli {

bool hasTerminalToAskOn()
{
    return platform::isTerminal(fileno(stdin));
}

Task<QByteArray> typedLine(Context context)
{
    AsyncEvent typed;
    QByteArray line;
    QObject reading;
    platform::readTypedLine(reading, [&](const QByteArray& text) {
        line = text;
        typed.notify();
    });
    co_await typed.wait(context.scheduler, never, context.stop);
    co_return line;
}

QString yesOrNo(const QString& question)
{
    return Tr::tr("%1 [y/N] ").arg(question);
}

Task<bool> typedYes(Context context, QString question)
{
    context.console.ask(yesOrNo(question));
    const auto answer = (co_await typedLine(context)).trimmed().toLower();
    co_return answer == "y" || answer == "yes";
}

Task<Result<>> confirm(Context context, QString question, Error refusal)
{
    if (!hasTerminalToAskOn())
        co_return fail(ErrorCode::InvalidInput, Tr::tr("There is no terminal to ask on. Add --yes to go ahead."));
    const bool agrees = co_await typedYes(context, question);
    if (!agrees)
        co_return fail(refusal);
    co_return Result<>();
}

Task<QByteArray> typedPassword(Context context, QString question)
{
    const platform::HiddenTyping hidden;
    context.console.ask(question);
    auto password = co_await typedLine(context);
    context.console.say({});
    co_return password;
}

} // namespace lockscope::cli
