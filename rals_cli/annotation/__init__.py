"""Tools for building a data set: sampling sentences, and turning people's judgements into gold files."""
