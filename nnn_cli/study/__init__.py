"""What is asked: experiments, published figures, and the parts of the report."""
