"""`spambadge doctor`: find what keeps the bot from working, and say how to fix it."""

import asyncio
import logging
from dataclasses import replace

import click

from bot.base.errors import UserError
from bot.base.logs import redact
from bot.cli.diagnosis import Finding, examine_database, examine_telegram
from bot.cli.terminal import say
from bot.settings import Settings, load_settings
from bot.transport.proxy import find_proxy


@click.command()
def doctor() -> None:
    """Check the set-up, and say how to fix it.

    Looks at the database, the token, privacy mode, any webhook and the bot's rights in each
    group. It can run while the bot does.

    \b
    Example:
      spambadge doctor
    """
    logging.getLogger("telegram").addHandler(logging.NullHandler())  # its errors become findings
    settings = load_settings()
    findings = asyncio.run(_examine(replace(settings, proxy=find_proxy(settings.api_url))))
    if problems := sum(finding.is_problem for finding in findings):
        raise UserError(f"Found {problems} problem{'s' if problems > 1 else ''}.")


async def _examine(settings: Settings) -> list[Finding]:
    findings, groups = examine_database(settings.db)
    for finding in findings:
        _show(finding, settings)
    async for finding in examine_telegram(settings, groups):
        _show(finding, settings)
        findings.append(finding)
    return findings


def _show(finding: Finding, settings: Settings) -> None:
    mark = "PROBLEM" if finding.is_problem else "note" if finding.fix else "ok"
    say(redact(f"{mark:<8} {finding.text}", settings.token))
    if finding.fix:
        say(f"{'':<8} Fix: {finding.fix}")
