"""Imports files of messages: all or nothing, once only, and beside the running bot.

`formats` reads a file into rows. `staging` sets them aside, so that a bad row is found before
anything is learned. `importer` then learns them in short transactions, and `history` records
what each import brought, so that it can be taken back.
"""
