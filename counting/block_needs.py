from .budget import *
def check_reach(*a): pass
class Needs:
    disk=0
    def __init__(s,r): pass
    def fit(s,b,t): return t, b._given is not None and b._given<2**30
