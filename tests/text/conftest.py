import pytest


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    """A base model small enough to train in seconds: random weights, and a vocabulary of letters and a few words."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder, letters = tmp_path_factory.mktemp("tiny"), "abcdefghijklmnopqrstuvwxyz"
    words = ["the", "bed", "staff", "was", "awful", "lovely", "paid", "booked", "we", "and", "room", "again", "not"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters]
    BertTokenizer(vocab={piece: number for number, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return str(folder)
